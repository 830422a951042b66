#include "engine/algorithms/de/rule.hpp"
#include "engine/population/backends/rule_kernels.cuh"

template struct heuriscope::BuiltInKernels<heuriscope::DeRule>;
