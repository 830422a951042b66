#pragma once

#include "engine/algorithms/solver.hpp"

namespace heuriscope {

inline constexpr int kMostTinyCities = 3;

/// Three cities have two routes, too few for a move or a kick. This tries both and is finished.
std::unique_ptr<Solver> makeTinySolver(const SolverSetup& setup);

}  // namespace heuriscope
