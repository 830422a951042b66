#pragma once

#include "engine/problems/routing/instance.hpp"

namespace heuriscope {

/// The instance's own names. TSPLIB has no place for any, so the cities of the bundled geographic instances
/// are known by their coordinates. Empty if there are none.
std::vector<std::string> namesOfCities(const Instance& instance);

}  // namespace heuriscope
