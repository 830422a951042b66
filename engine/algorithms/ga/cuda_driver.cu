#include "engine/algorithms/ga/rule.hpp"
#include "engine/algorithms/population/rule_kernels.cuh"

template struct heuriscope::BuiltInKernels<heuriscope::GaRule>;
