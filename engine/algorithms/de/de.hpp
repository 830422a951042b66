#pragma once

#include "engine/algorithms/registry.hpp"

namespace heuriscope {

Algorithm deAlgorithm();

}  // namespace heuriscope
