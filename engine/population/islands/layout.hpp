// Where a population's parts lie in memory, whether it evolves alone or in a cohort.
#pragma once

#include "engine/population/islands/evolution.hpp"
#include "engine/population/kernel/evolve_launch.hpp"

namespace heuriscope {

inline constexpr int kLanesOfWarp = 32;

/// With no memory yet.
Population shapeOf(const Evolution::Plan& plan, SelectionPolicy policy);

/// What Population::constants points to.
std::vector<std::byte> constantsOf(const Population& population, const Evolution::Plan& plan,
                                   const Evaluator& pricing);

/// The genes of a row that has been copied to the host.
std::vector<double> genesIn(const Population& population, const std::byte* row);

/// Fewer lanes than this for an individual would change the order of a sum.
int fewestLanesFor(int genes);

/// Settles what a block that prices its own children keeps in shared memory, and returns its size. The
/// shift's `lanesToBreed` must be set.
int shareOutSharedMemory(const Population& population, EvolveLaunch& shift);

}  // namespace heuriscope
