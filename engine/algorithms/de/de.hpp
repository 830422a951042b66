#pragma once

#include "engine/core/algorithm.hpp"

namespace heuriscope {

Algorithm deAlgorithm();

}  // namespace heuriscope
