#pragma once

#include "engine/algorithms/solver.hpp"

namespace heuriscope {

std::unique_ptr<Solver> makeAnnealedIls(const SolverSetup& setup, Device& device);

}  // namespace heuriscope
