#pragma once

#include "engine/algorithms/solver.hpp"

namespace heuriscope {

/// GVNS with DVND: all five neighbourhoods are swept at once, on streams of `device` and of its companions.
std::unique_ptr<Solver> makeDvndGvns(const SolverSetup& setup, Device& device);

}  // namespace heuriscope
