#include "engine/algorithms/pso/rule.hpp"
#include "engine/population/backends/rule_kernels.cuh"

template struct heuriscope::BuiltInKernels<heuriscope::PsoRule>;
