#include "engine/algorithms/brkga/rule.hpp"
#include "engine/algorithms/population/rule_kernels.cuh"

template const void* heuriscope::builtInKernel<heuriscope::BrkgaRule>(bool, bool);
