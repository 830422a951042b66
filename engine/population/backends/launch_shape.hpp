// How the evolve kernel's threads and shared memory are shared out.
#pragma once

#include "engine/population/kernel/evolve_launch.hpp"

namespace heuriscope {

inline constexpr int kLanesOfWarp = 32;

/// Fewer lanes than this for an individual would change the order of a sum.
int fewestLanesFor(int genes);

/// Settles what a block that evaluates its own children keeps in shared memory, and returns its size. The
/// launch's `lanesPerChild` must be set.
int shareOutSharedMemory(const Population& population, EvolveLaunch& launch);

}  // namespace heuriscope
