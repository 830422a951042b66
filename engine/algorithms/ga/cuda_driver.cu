#include "engine/algorithms/ga/rule.hpp"
#include "engine/population/rule_kernels.cuh"

template struct heuriscope::BuiltInKernels<heuriscope::GaRule>;
