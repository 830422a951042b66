#pragma once

#include "engine/algorithms/population/breeding.hpp"
#include "engine/device/cuda_compiler.hpp"
#include "engine/problem/formula/formula.hpp"

namespace heuriscope {

/// The evolve kernel for one rule, with a formula in the place of the test functions.
KernelSource formulaKernel(const Expression& formula, RuleSource rule, bool inDouble, int architecture);

}  // namespace heuriscope
