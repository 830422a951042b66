#include "engine/algorithms/ga/rule.hpp"
#include "engine/algorithms/population/rule_kernels.cuh"

template const void* heuriscope::builtInKernel<heuriscope::GaRule>(bool, bool);
