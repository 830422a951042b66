// From a run's parameters to the plan of its evolution.
#pragma once

#include "engine/algorithms/population/evolution.hpp"
#include "engine/algorithms/solver.hpp"

namespace heuriscope {

ParameterValues settlePrecision(ParameterValues values);

// Both throw InputError.
void requireFewMigrants(const ParameterValues& parameters);
/// `parameters` are the set-up's, with their precision settled.
Evolution::Plan planFor(const SolverSetup& setup, const ParameterValues& parameters);

}  // namespace heuriscope
