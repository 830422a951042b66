// GVNS with VND or RVND on a pool of restarts, as the CPU and the GPU both run it. An iteration has two
// parts: many threads sweep a restart's next neighbourhood, and then one team does its gvnsStep.
#pragma once

#include "engine/algorithms/gvns/gvns.hpp"
#include "engine/device/cpu_device.hpp"

namespace heuriscope {

class MoveTracer;

/// A restart's share of a workspace: this, then the moves that its sweep found. All zeros is the start.
struct alignas(Candidate) RestartState {
    unsigned exhausted = 0;  ///< NeighbourhoodList::exhausted, as checkpoints hold it.
    int failedRounds = 0;
    unsigned arrivals = 0;  ///< For the barrier of the GPU's blocks that share the restart.

    static std::size_t bytes(int size) { return sizeof(RestartState) + MoveSelector::bytes(size); }
};

/// Some iterations of every restart. `step` counts them from the range's first.
struct GvnsIterations {
    PoolView pool;
    GvnsSettings settings;
    IterationRange range;
    /// Numbered one restart after another. All of them, unless one iteration is too long for a slice.
    RowRange rows;

    [[nodiscard]] HS_PORTABLE int rowsPerRestart() const { return pool.model.size - 1; }
    [[nodiscard]] HS_PORTABLE int allRows() const { return pool.searches * rowsPerRestart(); }
    /// Otherwise the rows are only swept, and the steps wait for a later launch.
    [[nodiscard]] HS_PORTABLE bool completesSweep() const { return rows.end == allRows(); }
    [[nodiscard]] HS_PORTABLE bool isRunning(int restart) const {
        return pool.records[restart].stoppedAt == kStillRunning;
    }

    [[nodiscard]] HS_PORTABLE RestartState& stateOf(int restart) const {
        return *reinterpret_cast<RestartState*>(pool.extras(pool.workspace(restart)));
    }
    [[nodiscard]] HS_PORTABLE Candidate* movesOf(int restart) const {
        return reinterpret_cast<Candidate*>(&stateOf(restart) + 1);
    }
    [[nodiscard]] HS_PORTABLE NeighbourhoodList listOf(int restart) const {
        return {settings.selector.neighbourhoods, {stateOf(restart).exhausted}};
    }
    /// The one that vndStep will take, since it draws from the same stream.
    [[nodiscard]] HS_PORTABLE Neighbourhood neighbourhoodOf(int restart, int step) const {
        RandomStream random(settings.seed, restart, range.first + step);
        return listOf(restart).next(settings.randomOrder, random);
    }

    /// Sweeps some of one restart's rows, counted from 0, without estimates.
    template <class Group, class Costs>
    HS_PORTABLE void sweep(Group group, const Costs& costs, int restart, RowRange own, int step) const {
        settings.selector.sweep(group, costs, pool.workspace(restart), neighbourhoodOf(restart, step), own,
                                movesOf(restart));
    }
};

/// One restart for the length of one gvnsStep. Every member of the team holds the same copy.
template <class Team, class Costs>
struct PooledRestart {
    Team team;
    const Costs& costs;
    const GvnsIterations& work;
    int index;
    std::int64_t iteration;
    RouteState state = *work.pool.state(workspace());
    NeighbourhoodList neighbourhoods = work.listOf(index);
    int failedRounds = work.stateOf(index).failedRounds;
    SearchRecord record = work.pool.records[index];
    std::int64_t evaluations = 0;

    [[nodiscard]] HS_PORTABLE std::byte* workspace() const { return work.pool.workspace(index); }
    [[nodiscard]] HS_PORTABLE int size() const { return costs.size; }
    [[nodiscard]] HS_PORTABLE Cost cost() const { return state.cost; }
    [[nodiscard]] HS_PORTABLE Cost keptCost() const { return state.keptCost; }

    HS_PORTABLE void applySelectedMoves(Neighbourhood swept) {
        evaluations =
            work.settings.selector.apply(team, costs, workspace(), swept, work.movesOf(index), state);
    }
    HS_PORTABLE void keepOrRevert(bool keep) {
        Route route(costs, workspace());
        state.keepOrRevert(team, route, keep);
    }
    HS_PORTABLE void shake(const Splice& kick) {
        Route route(costs, workspace());
        route.trace([](auto& tracer) { tracer.kicking(); });
        state.apply(team, route, kick, exchangeChange(route, kick.front, kick.back));
    }
    HS_PORTABLE void end() { record.stoppedAt = iteration + 1; }
    HS_PORTABLE void updateBest() {
        work.pool.updateBest(team, index, record, routeCities(workspace()), state.cost, iteration + 1);
    }

    /// For the leader to call.
    HS_PORTABLE void store(int logRow) const {
        work.pool.logEntry(index, logRow) = {state.lowerCost(), evaluations};
        *work.pool.state(workspace()) = state;
        work.stateOf(index).exhausted = neighbourhoods.exhausted.bits;
        work.stateOf(index).failedRounds = failedRounds;
        work.pool.records[index] = record;
    }
};

/// Once all the restart's rows are swept.
template <class Team, class Costs>
HS_PORTABLE void stepRestart(Team team, const Costs& costs, const GvnsIterations& work, int index, int step) {
    if (!work.isRunning(index)) return;
    PooledRestart<Team, Costs> restart{team, costs, work, index, work.range.first + step};
    RandomStream random(work.settings.seed, index, restart.iteration);
    gvnsStep(restart, work.settings, random, [&] { vndStep(restart, work.settings, random); });
    if (team.isLeader()) restart.store(work.range.firstLogRow + step);
}

void runOnCpu(CpuDevice& device, const GvnsIterations& work);
void runOnCuda(Device& device, const GvnsIterations& work);

// These two take a pool in the host's memory.
void stepOnCpu(const GvnsIterations& work, int restart, int step);
/// Does the range's first iteration of one restart, for a SearchReplayer.
void traceOnCpu(const GvnsIterations& work, int restart, MoveTracer& tracer);

}  // namespace heuriscope
