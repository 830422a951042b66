// annealed-ils as the CPU and the GPU both run it.
#pragma once

#include "engine/algorithms/annealed_ils/cooling.hpp"
#include "engine/device/cpu_device.hpp"
#include "engine/routing/moves/kick.hpp"
#include "engine/routing/pool/descent.hpp"

namespace heuriscope {

class MoveTracer;

/// Every search kicks its route, repairs it and accepts or rejects the result, once an iteration.
struct Anneal {
    /// A longer descent, such as the first, carries on in the next iteration. That bounds an
    /// iteration's time, and lets a viewer watch the first route untangle.
    static constexpr int kMostStepsAnIteration = 32;

    PoolView pool;
    NeighbourLists neighbours;
    std::uint64_t seed = 0;
    float temperature = 0;  ///< As a multiple of the route's cost per city.
    Cooling cooling;
    int longestKick = 1;
    int kickApart = kMostCities;
    IterationRange range;

    /// `workspace` is the search's own, or a copy of it in faster memory.
    template <class Team, class Costs>
    HS_PORTABLE void operator()(Team team, const Costs& costs, int search, std::byte* workspace) const {
        Route route(costs, workspace);
        RouteState state = *pool.state(workspace);
        SearchRecord record = pool.records[search];
        Descent descent(team, route, state, neighbours, pool.extras(workspace));
        if (range.first == 0) descent.wakeAll();

        for (int row = 0; row < range.count && record.stoppedAt == kStillRunning; ++row) {
            const std::int64_t iteration = range.first + row;
            RandomStream random(seed, search, iteration);
            if (descent.done())
                descent.disturb(randomDoubleBridge(random, costs.size, 1, longestKick, kickApart));
            int evaluations = 0;
            for (int step = 0; step < kMostStepsAnIteration && !descent.done(); ++step)
                descent.step(evaluations);
            if (descent.done()) state.settle(team, route, accepts(state, iteration, random));

            pool.offer(team, search, record, route.cities(), state.cost, iteration + 1);
            const LogEntry entry{state.lowerCost(), team.sum(evaluations)};
            if (team.isLeader()) pool.logEntry(search, range.firstLogRow + row) = entry;
        }
        team.sync();
        if (!team.isLeader()) return;
        descent.save();
        *pool.state(workspace) = state;
        pool.records[search] = record;
    }

private:
    /// The Metropolis rule: a loss is taken with probability exp(-loss / temperature).
    HS_PORTABLE bool accepts(const RouteState& state, std::int64_t iteration, RandomStream& random) const {
        const float costPerCity = static_cast<float>(state.keptCost) / static_cast<float>(pool.model.size);
        const float now = temperature * cooling.heat(iteration) * costPerCity;
        return static_cast<float>(state.cost - state.keptCost) <= now * random.exponential();
    }
};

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

struct Select {
    RankSearches rank;
    CullSearches cull;
};

void runOnCpu(CpuDevice& device, const Anneal& work);
void runOnCuda(Device& device, const Anneal& work);
void runOnCpu(CpuDevice& device, const Select& work);
void runOnCuda(Device& device, const Select& work);

/// Does the range's iterations of one search, in a pool in the host's memory.
void narrate(const Anneal& work, int search, MoveTracer& tracer);

}  // namespace heuriscope
