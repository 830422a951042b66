#pragma once

#include "engine/core/algorithm.hpp"

namespace heuriscope {

Algorithm boaAlgorithm();

}  // namespace heuriscope
