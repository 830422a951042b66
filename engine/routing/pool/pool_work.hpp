// The work that every pool of searches needs, whatever its algorithm: starting, and reporting.
#pragma once

#include "engine/core/iteration_stats.hpp"
#include "engine/device/cpu_device.hpp"
#include "engine/routing/pool/pool_view.hpp"

namespace heuriscope {

/// Loads each search's first route. With fewer tours than searches, they take turns.
struct StartRoutes {
    PoolView pool;
    const City* tours = nullptr;
    int tourCount = 0;
};

/// StartRoutes, once the type of its costs is known.
template <class Costs>
struct StartRoutesWith {
    StartRoutes work;
    Costs costs;

    template <class Team>
    HS_PORTABLE void operator()(Team team, int search) const {
        const PoolView& pool = work.pool;
        Route route(costs, pool.workspace(search));
        route.load(team, work.tours + static_cast<std::ptrdiff_t>(search % work.tourCount) * costs.size);
        const Cost cost = route.recomputeCost(team);
        SearchRecord record{kInfiniteCost};
        pool.updateBest(team, search, record, route.cities(), cost, 0);
        if (team.isLeader()) {
            *pool.state(pool.workspace(search)) = {cost, cost};
            pool.records[search] = record;
        }
    }
};

/// Reduces a slice's log on the device, so that only one row an iteration and two tours are copied back.
struct Summarise {
    PoolView pool;
    IterationRange range;
    IterationStats* stats = nullptr;
    SearchRecord* overall = nullptr;  ///< The best of all, and when the whole run ended if it has.
    City* tours = nullptr;            ///< The best tour, then a current one.

    [[nodiscard]] int tasks() const { return range.count + 1; }

    template <class Team>
    HS_PORTABLE void operator()(Team team, int task) const {
        if (task < range.count) return summariseRow(team, task);
        exportBest(team);
    }

private:
    /// Reaching the target first beats all, since later iterations depend on where the slice ended.
    struct Rank {
        std::int64_t reachedTargetAt = kStillRunning;
        Cost cost = kInfiniteCost;
        std::int64_t foundAt = 0;
        std::int64_t search = 0;

        HS_PORTABLE bool operator<(const Rank& other) const {
            if (reachedTargetAt != other.reachedTargetAt) return reachedTargetAt < other.reachedTargetAt;
            if (cost != other.cost) return cost < other.cost;
            return foundAt != other.foundAt ? foundAt < other.foundAt : search < other.search;
        }
    };

    template <class T>
    HS_PORTABLE static void lower(T& least, const T& value) {
        if (value < least) least = value;
    }

    template <class Team>
    HS_PORTABLE void summariseRow(Team team, int row) const {
        Cost lowest = kInfiniteCost;
        Cost negatedHighest = 0;
        double total = 0;
        std::int64_t evaluations = 0;
        team.forEach(0, pool.searches, [&](int search) {
            const SearchRecord& record = pool.records[search];
            const bool ran = range.first + row < record.stoppedAt;
            const LogEntry entry = ran ? pool.logEntry(search, row) : LogEntry{record.bestCost, 0};
            lower(lowest, entry.cost);
            lower(negatedHighest, -entry.cost);
            total += static_cast<double>(entry.cost);
            evaluations += entry.evaluations;
        });
        const IterationStats result{team.min(lowest), -team.min(negatedHighest),
                                    team.sum(total) / pool.searches, team.sum(evaluations)};
        if (team.isLeader()) stats[row] = result;
    }

    template <class Team>
    HS_PORTABLE void exportBest(Team team) const {
        Rank winner;
        std::int64_t negatedLastStop = 0;
        int firstRunning = pool.searches - 1;
        team.forEach(0, pool.searches, [&](int search) {
            const SearchRecord& record = pool.records[search];
            const bool reachedTarget = record.bestCost <= pool.target;
            lower(winner,
                  {reachedTarget ? record.bestAt : kStillRunning, record.bestCost, record.bestAt, search});
            lower(negatedLastStop, -record.stoppedAt);
            if (record.stoppedAt == kStillRunning) lower(firstRunning, search);
        });
        winner = team.min(winner);
        std::int64_t endedAt = -team.min(negatedLastStop);
        lower(endedAt, winner.reachedTargetAt);
        const City* best = pool.bestTour(static_cast<int>(winner.search));
        const City* current = routeCities(pool.workspace(team.min(firstRunning)));
        team.forEach(0, pool.model.size, [&](int at) {
            tours[at] = best[at];
            tours[pool.model.size + at] = current[at];
        });
        if (team.isLeader()) *overall = {winner.cost, winner.foundAt, endedAt};
    }
};

void runOnCpu(CpuDevice& device, const StartRoutes& work);
void runOnCuda(Device& device, const StartRoutes& work);
void runOnCpu(CpuDevice& device, const Summarise& work);
void runOnCuda(Device& device, const Summarise& work);

}  // namespace heuriscope
