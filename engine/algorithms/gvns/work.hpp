// GVNS (Rios, Algorithm 8) as the CPU and the GPU both run it. An iteration sweeps one neighbourhood in
// every restart, then concludes: it applies the best move, or turns to another neighbourhood, or kicks.
#pragma once

#include "engine/algorithms/gvns/neighbourhoods.hpp"
#include "engine/algorithms/routing/kick.hpp"
#include "engine/algorithms/routing/pool_view.hpp"
#include "engine/device/cpu_device.hpp"

namespace heuriscope {

/// A restart's share of a workspace: this, then each row's best move. All zeros is the start.
struct alignas(Candidate) RestartState {
    unsigned exhausted = 0;  ///< A bit for each neighbourhood that has no improving move.
    int failedRounds = 0;

    static std::size_t bytes(int size) { return sizeof(RestartState) + size * sizeof(Candidate); }
};

/// Rows of all restarts, numbered one restart after another.
struct RowRange {
    int first = 0;
    int end = 0;
};

struct Sweep {
    PoolView pool;
    std::uint64_t seed = 0;
    bool randomOrder = true;
    int roundsWithoutGain = 0;
    int shortestKick = 1;
    int longestKick = 1;
    IterationRange range;
    /// All rows, unless one iteration is too long for a slice. The part with the last row concludes.
    RowRange rows;

    [[nodiscard]] HS_PORTABLE int rowsPerRestart() const { return pool.model.size - 1; }
    [[nodiscard]] HS_PORTABLE int allRows() const { return pool.searches * rowsPerRestart(); }
    [[nodiscard]] HS_PORTABLE bool concludes() const { return rows.end == allRows(); }
    [[nodiscard]] HS_PORTABLE bool isRunning(int restart) const {
        return pool.records[restart].stoppedAt == kStillRunning;
    }

    /// Sweeps some of one restart's rows, counted from 0.
    template <class Group, class Costs>
    HS_PORTABLE void sweep(Group group, const Costs& costs, int restart, RowRange own, int step) const {
        if (!isRunning(restart)) return;
        const Route route(costs, pool.workspace(restart));
        RandomStream random(seed, restart, range.first + step);
        const Neighbourhood neighbourhood = choose(restartState(restart).exhausted, random);
        for (int row = own.first; row < own.end; ++row) {
            const Candidate best = sweepRow(group, route, neighbourhood, row + 1);
            if (group.isLeader()) rowBests(restart)[row] = best;
        }
    }

    template <class Team, class Costs>
    HS_PORTABLE void conclude(Team team, const Costs& costs, int restart, int step) const {
        if (!isRunning(restart)) return;
        const std::int64_t iteration = range.first + step;
        Route route(costs, pool.workspace(restart));
        RouteState state = *pool.state(pool.workspace(restart));
        RestartState progress = restartState(restart);
        SearchRecord record = pool.records[restart];
        RandomStream random(seed, restart, iteration);
        const Neighbourhood swept = choose(progress.exhausted, random);

        Candidate best;
        team.forEach(0, rowsPerRestart(), [&](int row) { best.keepBetter(rowBests(restart)[row]); });
        best = team.min(best);
        if (best.improves()) {
            state.apply(team, route, best.move.splice(), best.change);
            progress.exhausted = 0;
        } else {
            progress.exhausted |= 1U << static_cast<int>(swept);
        }
        if (progress.exhausted == kAllExhausted) {
            progress.exhausted = 0;
            const bool gained = state.cost < state.keptCost;
            progress.failedRounds = gained ? 0 : progress.failedRounds + 1;
            state.settle(team, route, gained);
            if (progress.failedRounds < roundsWithoutGain) {
                const Splice kick = randomDoubleBridge(random, costs.size, shortestKick, longestKick);
                state.apply(team, route, kick, exchangeChange(route, kick.front, kick.back));
            } else {
                record.stoppedAt = iteration + 1;
            }
        }
        pool.offer(team, restart, record, route.cities(), state.cost, iteration + 1);

        if (!team.isLeader()) return;
        pool.logEntry(restart, range.firstLogRow + step) = {state.lowerCost(), movesIn(swept, costs.size)};
        *pool.state(pool.workspace(restart)) = state;
        restartState(restart) = progress;
        pool.records[restart] = record;
    }

private:
    static constexpr unsigned kAllExhausted = (1U << kNeighbourhoods) - 1;

    [[nodiscard]] HS_PORTABLE RestartState& restartState(int restart) const {
        return *reinterpret_cast<RestartState*>(pool.extras(pool.workspace(restart)));
    }
    [[nodiscard]] HS_PORTABLE Candidate* rowBests(int restart) const {
        return reinterpret_cast<Candidate*>(&restartState(restart) + 1);
    }

    /// VND takes the first neighbourhood that is not exhausted; RVND takes any of them.
    HS_PORTABLE Neighbourhood choose(unsigned exhausted, RandomStream& random) const {
        int open = 0;
        for (int index = 0; index < kNeighbourhoods; ++index) open += (exhausted >> index & 1U) == 0 ? 1 : 0;
        int skip = randomOrder ? random.below(open) : 0;
        int chosen = 0;
        while ((exhausted >> chosen & 1U) != 0 || skip-- > 0) ++chosen;
        return static_cast<Neighbourhood>(chosen);
    }
};

void runOnCpu(CpuDevice& device, const Sweep& work);
void runOnCuda(Device& device, const Sweep& work);

}  // namespace heuriscope
