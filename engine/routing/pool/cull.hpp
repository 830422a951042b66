// Selection among a pool's searches.
#pragma once

#include "engine/device/cpu_device.hpp"
#include "engine/device/random.hpp"
#include "engine/routing/pool/pool_view.hpp"

namespace heuriscope {

/// Puts the searches in order of cost, best first. Each finds its own place by counting.
struct RankSearches {
    PoolView pool;
    int* order = nullptr;

    template <class Team>
    HS_PORTABLE void operator()(Team team, int search) const {
        const Cost own = costOf(search);
        int ahead = 0;
        team.forEach(0, pool.searches, [&](int other) {
            const Cost theirs = costOf(other);
            if (theirs < own || (theirs == own && other < search)) ++ahead;
        });
        ahead = team.sum(ahead);
        if (team.isLeader()) order[ahead] = search;
    }

private:
    [[nodiscard]] HS_PORTABLE Cost costOf(int search) const {
        return pool.state(pool.workspace(search))->lowerCost();
    }
};

/// The worst quarter of the searches become copies of members of the better half.
struct CullSearches {
    PoolView pool;
    const int* order = nullptr;
    std::uint64_t seed = 0;
    std::int64_t iteration = 0;

    [[nodiscard]] int culled() const { return pool.searches / 4; }

    /// Past the searches' own streams.
    [[nodiscard]] HS_PORTABLE RandomStream streamOf(int index) const {
        return {seed, pool.searches + index, iteration};
    }
    HS_PORTABLE int drawSourceRank(RandomStream& random) const { return random.below(pool.searches / 2); }

    template <class Team>
    HS_PORTABLE void operator()(Team team, int index) const {
        RandomStream random = streamOf(index);
        pool.copyWorkspace(team, pool.workspace(order[pool.searches - 1 - index]),
                           pool.workspace(order[drawSourceRank(random)]));
    }
};

struct RankAndCull {
    RankSearches rank;
    CullSearches cull;
};

void runOnCpu(CpuDevice& device, const RankAndCull& work);
void runOnCuda(Device& device, const RankAndCull& work);

}  // namespace heuriscope
