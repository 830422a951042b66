#pragma once

#include "engine/population/kernel/island_statistics.hpp"
#include "engine/problems/continuous/test_function.hpp"

namespace heuriscope {

inline constexpr int kEvolveThreads = 256;
/// One notes an island's costs, and one its diversity.
inline constexpr int kNoteBlocks = 2;
/// Barriers' counters lie this far apart, each in a cache line of its own.
inline constexpr int kBarrierStride = 32;

/// One launch of the evolve kernel. Each row of its grid is an island's crew of blocks.
struct EvolveLaunch {
    OffspringRange brood;
    /// How many whole generations to breed, rank and note, from the brood's on. At 0 the brood is only bred.
    int generations = 0;
    int firstLogRow = 0;
    int membersPerBlock = 0;
    int lanesToBreed = 1;  ///< Threads that share a member.
    int lanesToRank = 1;
    TestFunction function = TestFunction::sphere;
    unsigned* barriers = nullptr;

    // Shared memory holds whichever of these fit: the constants, then children or costs in turn.
    int constantBytes = 0;
    int childBytes = 0;
    bool holdsCosts = false;
};

/// One run of a cohort: a population of one island, which a single block evolves.
struct BatchItem {
    Population population;
    IslandStatistics statistics;
    EvolveLaunch shift;
    const void* rule = nullptr;
};

}  // namespace heuriscope
