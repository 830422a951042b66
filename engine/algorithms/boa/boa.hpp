#pragma once

#include "engine/algorithms/registry.hpp"

namespace heuriscope {

Algorithm boaAlgorithm();

}  // namespace heuriscope
