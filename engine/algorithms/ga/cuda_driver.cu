#include "engine/algorithms/ga/rule.hpp"
#include "engine/population/backends/rule_kernels.cuh"

template struct heuriscope::BuiltInKernels<heuriscope::GaRule>;
