#pragma once

#include "engine/algorithms/registry.hpp"

namespace heuriscope {

Algorithm gaAlgorithm();

}  // namespace heuriscope
