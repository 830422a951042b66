#pragma once

#include "engine/core/algorithm.hpp"

namespace heuriscope {

Algorithm psoAlgorithm();

}  // namespace heuriscope
