#pragma once

#include "engine/algorithms/solver.hpp"

namespace heuriscope {

/// GVNS with VND or RVND: all restarts sweep one neighbourhood in each iteration, resident or in a placement.
std::unique_ptr<Solver> makeLockstepGvns(const SolverSetup& setup, Device& device);

}  // namespace heuriscope
