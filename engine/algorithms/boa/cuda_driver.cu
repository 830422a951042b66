#include "engine/algorithms/boa/rule.hpp"
#include "engine/algorithms/population/rule_kernels.cuh"

template const void* heuriscope::builtInKernel<heuriscope::BoaRule>(bool, bool);
