#pragma once

#include "engine/population/kernel/island_statistics.hpp"
#include "engine/problems/continuous/test_function.hpp"

namespace heuriscope {

inline constexpr int kEvolveThreads = 256;
/// One records an island's costs, and one its diversity.
inline constexpr int kStatisticsBlocks = 2;
/// Barriers' counters lie this far apart, each in a cache line of its own.
inline constexpr int kBarrierStride = 32;

/// One launch of the evolve kernel. Each row of its grid is the blocks of one island.
struct EvolveLaunch {
    OffspringRange range;
    /// How many whole generations to make, rank and record, from the range's on. At 0 only the range is made.
    int generations = 0;
    bool tells =
        false;  ///< Whether it begins with the rule's `tell`. An island's blocks must then be resident.
    int firstLogRow = 0;
    int membersPerBlock = 0;
    int lanesPerChild = 1;  ///< Threads that share a member.
    int lanesToRank = 1;
    TestFunction function = TestFunction::sphere;
    const double* formulaData = nullptr;
    unsigned* barriers = nullptr;

    // Shared memory holds whichever of these fit: the constants, then children or costs in turn.
    int constantBytes = 0;
    int childBytes = 0;
    bool holdsCosts = false;
};

/// One run of a batch: a population of one island, which a single block evolves.
struct BatchItem {
    Population population;
    IslandStatistics statistics;
    EvolveLaunch launch;
    const void* rule = nullptr;
};

}  // namespace heuriscope
