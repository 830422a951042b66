#pragma once

#include "engine/algorithms/population/breeding.hpp"
#include "engine/algorithms/registry.hpp"

namespace heuriscope {

Algorithm brkgaAlgorithm();

/// From the algorithm's complete parameters. Throws InputError if the shares leave no room.
Breeding brkgaBreeding(const ParameterValues& parameters);

}  // namespace heuriscope
