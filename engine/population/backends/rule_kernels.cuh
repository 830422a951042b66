// Each algorithm's cuda_driver.cu includes this and instantiates BuiltInKernels for its rule.
#pragma once

#include "engine/population/backends/variation.hpp"
#include "engine/population/kernel/evolve.cuh"

namespace heuriscope {

template <class Rule, class CostOf>
const void* kernelIn(bool inDouble) {
    return reinterpret_cast<const void*>(inDouble ? evolveKernel<Rule, double, CostOf>
                                                  : evolveKernel<Rule, float, CostOf>);
}

template <class Rule>
const void* BuiltInKernels<Rule>::evolve(bool inDouble, bool defersCosts) {
    return defersCosts ? kernelIn<Rule, DeferredCost>(inDouble) : kernelIn<Rule, TestFunctionCost>(inDouble);
}

template <class Rule>
const void* BuiltInKernels<Rule>::batch(bool inDouble) {
    return reinterpret_cast<const void*>(inDouble ? batchKernel<Rule, double> : batchKernel<Rule, float>);
}

}  // namespace heuriscope
