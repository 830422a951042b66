#pragma once

#include "engine/core/algorithm.hpp"

namespace heuriscope {

Algorithm gaAlgorithm();

}  // namespace heuriscope
