#pragma once

#include "engine/device/cuda_compiler.hpp"
#include "engine/population/backends/variation.hpp"
#include "engine/problems/formula/formula.hpp"

namespace heuriscope {

/// The evolve kernel for one rule, with a formula in the place of the test functions.
KernelSource formulaKernel(const Formula& formula, RuleSource rule, bool inDouble, int architecture);

}  // namespace heuriscope
