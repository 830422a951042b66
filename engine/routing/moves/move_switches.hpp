#pragma once

#include "engine/core/parameter.hpp"
#include "engine/routing/moves/move.hpp"

namespace heuriscope {

/// `parameters`, and a live switch for each neighbourhood.
std::vector<Parameter> withMoveSwitches(std::vector<Parameter> parameters);

/// Throws InputError if all are off.
NeighbourhoodSet movesSwitchedOn(const ParameterValues& parameters);

}  // namespace heuriscope
