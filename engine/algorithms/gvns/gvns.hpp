#pragma once

#include "engine/core/algorithm.hpp"

namespace heuriscope {

Algorithm gvnsAlgorithm();

}  // namespace heuriscope
