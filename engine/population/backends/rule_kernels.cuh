// Each algorithm's cuda_driver.cu includes this and instantiates BuiltInKernels for its rule.
#pragma once

#include "engine/population/backends/variation.hpp"
#include "engine/population/kernel/evolve.cuh"

namespace heuriscope {

template <class Rule, class Price>
const void* kernelIn(bool inDouble) {
    return reinterpret_cast<const void*>(inDouble ? evolveKernel<Rule, double, Price>
                                                  : evolveKernel<Rule, float, Price>);
}

template <class Rule>
const void* BuiltInKernels<Rule>::evolve(bool inDouble, bool pricedLater) {
    return pricedLater ? kernelIn<Rule, PricedLater>(inDouble) : kernelIn<Rule, TestFunctionPrice>(inDouble);
}

template <class Rule>
const void* BuiltInKernels<Rule>::cohort(bool inDouble) {
    return reinterpret_cast<const void*>(inDouble ? batchKernel<Rule, double> : batchKernel<Rule, float>);
}

}  // namespace heuriscope
