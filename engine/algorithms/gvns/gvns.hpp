#pragma once

#include "engine/algorithms/registry.hpp"

namespace heuriscope {

Algorithm gvnsAlgorithm();

}  // namespace heuriscope
