#pragma once

#include "engine/algorithms/solver.hpp"

namespace heuriscope {

/// Beyond this, acting a sweep out on one thread would hold up a pause.
inline constexpr int kMostCitiesToNarrate = 3'000;

/// GVNS with VND or RVND: all restarts sweep one neighbourhood in each iteration, resident or in a placement.
std::unique_ptr<Solver> makeLockstepGvns(const SolverSetup& setup, Device& device);

}  // namespace heuriscope
