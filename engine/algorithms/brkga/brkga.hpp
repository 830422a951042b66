#pragma once

#include "engine/core/algorithm.hpp"
#include "engine/population/backends/variation.hpp"

namespace heuriscope {

Algorithm brkgaAlgorithm();

/// From the algorithm's complete parameters. Throws InputError if the shares leave no room.
Variation brkgaVariation(const ParameterValues& parameters);

}  // namespace heuriscope
