#include "engine/algorithms/de/rule.hpp"
#include "engine/algorithms/population/rule_kernels.cuh"

template const void* heuriscope::builtInKernel<heuriscope::DeRule>(bool, bool);
