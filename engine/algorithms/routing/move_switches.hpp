#pragma once

#include "engine/algorithms/parameter.hpp"
#include "engine/algorithms/routing/move.hpp"

namespace heuriscope {

/// `parameters`, and a live switch for each neighbourhood.
std::vector<Parameter> withMoveSwitches(std::vector<Parameter> parameters);

/// Throws InputError if all are off.
MoveSet movesSwitchedOn(const ParameterValues& parameters);

}  // namespace heuriscope
