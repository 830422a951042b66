#pragma once

#include "engine/run/islands/island.hpp"

namespace heuriscope {

/// One solver made of an island on each berth. They keep in step, and at set iterations each gets the best of
/// all, so the result depends on the split but not on where they run.
std::unique_ptr<Deployment> deployIslands(const RunSpec& spec, const SolverSetup& setup,
                                          std::vector<Berth> berths);

}  // namespace heuriscope
