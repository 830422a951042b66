// From a run's parameters to the plan of its evolution.
#pragma once

#include "engine/algorithms/population/evolution.hpp"
#include "engine/algorithms/solver.hpp"

namespace heuriscope {

// Both throw InputError.
void requireFewMigrants(const ParameterValues& parameters);
Evolution::Plan planFor(const SolverSetup& setup);

}  // namespace heuriscope
