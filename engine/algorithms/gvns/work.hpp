// GVNS (Rios, Algorithm 8) as the CPU and the GPU both run it. An iteration sweeps one neighbourhood in
// every restart, then concludes: it applies what it found, or turns to another neighbourhood, or kicks.
#pragma once

#include "engine/algorithms/gvns/multi_improvement.hpp"
#include "engine/device/cpu_device.hpp"
#include "engine/routing/moves/kick.hpp"
#include "engine/routing/pool/pool_view.hpp"

namespace heuriscope {

/// Which of a sweep's improving moves are applied.
enum class Selection { best, first, multi, multiExact };

/// A restart's share of a workspace: this, each row's move, then multi-exact's plan. All zeros is the start.
struct alignas(Candidate) RestartState {
    unsigned exhausted = 0;  ///< A bit for each neighbourhood that has no improving move.
    int failedRounds = 0;
    unsigned arrivals = 0;  ///< For the barrier of the GPU's blocks that share the restart.

    static std::size_t bytes(int size) { return sizeof(RestartState) + 2 * (size * sizeof(Candidate)); }
};

class MoveTracer;

struct Sweep {
    PoolView pool;
    std::uint64_t seed = 0;
    bool randomOrder = true;
    Selection selection = Selection::best;
    MoveSet moves;
    int roundsWithoutGain = 0;
    int shortestKick = 1;
    int longestKick = 1;
    IterationRange range;
    /// Numbered one restart after another. All of them, unless one iteration is too long for a slice; the
    /// part with the last row then concludes.
    RowRange rows;

    [[nodiscard]] HS_PORTABLE int rowsPerRestart() const { return pool.model.size - 1; }
    [[nodiscard]] HS_PORTABLE int allRows() const { return pool.searches * rowsPerRestart(); }
    [[nodiscard]] HS_PORTABLE bool concludes() const { return rows.end == allRows(); }
    [[nodiscard]] HS_PORTABLE bool isRunning(int restart) const {
        return pool.records[restart].stoppedAt == kStillRunning;
    }

    [[nodiscard]] HS_PORTABLE bool sweepsForBests() const {
        return selection == Selection::best || selection == Selection::multi;
    }
    [[nodiscard]] HS_PORTABLE RestartState& restartState(int restart) const {
        return *reinterpret_cast<RestartState*>(pool.extras(pool.workspace(restart)));
    }
    [[nodiscard]] HS_PORTABLE Candidate* rowBests(int restart) const {
        return reinterpret_cast<Candidate*>(&restartState(restart) + 1);
    }
    [[nodiscard]] HS_PORTABLE Neighbourhood neighbourhoodOf(int restart, int step) const {
        RandomStream random(seed, restart, range.first + step);
        return choose(restartState(restart).exhausted, random);
    }

    /// Sweeps some of one restart's rows, counted from 0.
    template <class Group, class Costs>
    HS_PORTABLE void sweep(Group group, const Costs& costs, int restart, RowRange own, int step) const {
        if (!isRunning(restart)) return;
        const Route route(costs, pool.workspace(restart));
        const Neighbourhood neighbourhood = neighbourhoodOf(restart, step);
        for (int row = own.first; row < own.end; ++row) {
            const Candidate found = sweepsForBests()
                                        ? sweepRow(group, route, neighbourhood, row + 1)
                                        : sweepOtherwise(group, costs, restart, neighbourhood, row + 1);
            if (group.isLeader()) rowBests(restart)[row] = found;
            // What later rows still hold is never chosen over this one.
            if (selection == Selection::first && found.improves()) return;
        }
    }

    template <class Team, class Costs>
    HS_PORTABLE void conclude(Team team, const Costs& costs, int restart, int step) const {
        if (!isRunning(restart)) return;
        const std::int64_t iteration = range.first + step;
        Route route(costs, pool.workspace(restart));
        RouteState state = *pool.state(pool.workspace(restart));
        unsigned exhausted = restartState(restart).exhausted;
        int failedRounds = restartState(restart).failedRounds;
        SearchRecord record = pool.records[restart];
        RandomStream random(seed, restart, iteration);
        const Neighbourhood swept = choose(exhausted, random);

        const Cost before = state.cost;
        const std::int64_t evaluations = applySelected(team, costs, restart, swept, state);
        if (state.cost < before) {
            exhausted = 0;
        } else {
            exhausted |= selection == Selection::multiExact ? moves.bits : MoveSet::bitOf(swept);
        }
        if ((moves.bits & ~exhausted) == 0) {
            exhausted = 0;
            const bool gained = state.cost < state.keptCost;
            failedRounds = gained ? 0 : failedRounds + 1;
            state.settle(team, route, gained);
            if (failedRounds < roundsWithoutGain) {
                const Splice kick = randomDoubleBridge(random, costs.size, shortestKick, longestKick);
                route.narrate([](auto& tracer) { tracer.kicking(); });
                state.apply(team, route, kick, exchangeChange(route, kick.front, kick.back));
            } else {
                record.stoppedAt = iteration + 1;
            }
        }
        pool.offer(team, restart, record, route.cities(), state.cost, iteration + 1);

        if (!team.isLeader()) return;
        pool.logEntry(restart, range.firstLogRow + step) = {state.lowerCost(), evaluations};
        *pool.state(pool.workspace(restart)) = state;
        restartState(restart).exhausted = exhausted;
        restartState(restart).failedRounds = failedRounds;
        pool.records[restart] = record;
    }

private:
    // These two are out of line, so that the usual sweep keeps a GPU's registers to itself.
    template <class Group, class Costs>
    [[nodiscard]] HS_PORTABLE_COLD Candidate sweepOtherwise(Group group, const Costs& costs, int restart,
                                                            Neighbourhood neighbourhood, int position) const {
        const Route route(costs, pool.workspace(restart));
        return selection == Selection::first ? firstInRow(group, route, neighbourhood, position)
                                             : bestEndingAt(group, route, position, moves);
    }

    template <class Team, class Costs>
    [[nodiscard]] HS_PORTABLE_COLD RouteState applySeveral(Team team, const Costs& costs, int restart,
                                                           RouteState state) const {
        Route route(costs, pool.workspace(restart));
        const auto apply = [&](const Candidate& taken) {
            state.apply(team, route, taken.move.splice(), taken.change);
        };
        if (selection == Selection::multi) {
            takeGreedily(team, rowBests(restart), rowsPerRestart(), apply);
        } else {
            takeBestDisjoint(team, route, moves, rowBests(restart), rowBests(restart) + costs.size, apply);
        }
        return state;
    }

    /// Applies what the sweep found, if anything. Returns the moves that one thread alone would have priced.
    template <class Team, class Costs>
    HS_PORTABLE std::int64_t applySelected(Team team, const Costs& costs, int restart, Neighbourhood swept,
                                           RouteState& state) const {
        int scanned = rowsPerRestart();
        if (selection == Selection::multi || selection == Selection::multiExact) {
            state = applySeveral(team, costs, restart, state);
        } else {
            if (selection == Selection::first) {
                team.forEach(0, rowsPerRestart(), [&](int row) {
                    if (row < scanned && rowBests(restart)[row].improves()) scanned = row + 1;
                });
                scanned = team.min(scanned);
            }
            Candidate best;
            team.forEach(0, scanned, [&](int row) { best.keepBetter(rowBests(restart)[row]); });
            best = team.min(best);
            Route route(costs, pool.workspace(restart));
            if (best.improves()) state.apply(team, route, best.move.splice(), best.change);
        }
        if (selection != Selection::multiExact) return movesIn(swept, costs.size, scanned);
        std::int64_t priced = 0;
        for (int index = 0; index < kNeighbourhoods; ++index) {
            if (const auto each = static_cast<Neighbourhood>(index); moves.has(each))
                priced += movesIn(each, costs.size);
        }
        return priced;
    }

    /// VND takes the first neighbourhood that is not exhausted; RVND takes any of them.
    HS_PORTABLE Neighbourhood choose(unsigned exhausted, RandomStream& random) const {
        // A switch may have turned off all that were left.
        exhausted = (moves.bits & ~exhausted) == 0 ? ~moves.bits : exhausted | ~moves.bits;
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

// These two take a pool in the host's memory.
void concludeOnCpu(const Sweep& work, int restart, int step);
/// Does the range's first iteration of one restart.
void narrate(const Sweep& work, int restart, MoveTracer& tracer);

}  // namespace heuriscope
