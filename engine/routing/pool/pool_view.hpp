// Many searches side by side in a device's memory, as kernels and CPU threads see them.
#pragma once

#include <limits>

#include "engine/routing/moves/route.hpp"

namespace heuriscope {

inline constexpr std::int64_t kStillRunning = std::numeric_limits<std::int64_t>::max();

/// A search's results. Unlike its workspace, this is never overwritten by another search's.
struct SearchRecord {
    Cost bestCost = 0;
    std::int64_t bestAt = 0;                 ///< Iterations done when the best was found.
    std::int64_t stoppedAt = kStillRunning;  ///< Iterations done when the search ended.
};

struct LogEntry {
    Cost cost = 0;
    std::int64_t evaluations = 0;
};

/// The costs of a search's working and kept routes, and where the two orders differ.
struct alignas(16) RouteState {
    Cost cost = 0;
    Cost keptCost = 0;
    Segment changed = nothing();

    HS_PORTABLE static Segment nothing() { return {kMostCities, 0}; }

    [[nodiscard]] HS_PORTABLE Cost lowerCost() const { return cost < keptCost ? cost : keptCost; }

    template <class Team, class Route>
    HS_PORTABLE void apply(Team team, Route& route, const Splice& splice, Cost change) {
        route.trace([&](auto& tracer) { tracer.applied(splice, change); });
        route.apply(team, splice);
        cost += change;
        if (splice.front.first < changed.first) changed.first = splice.front.first;
        if (splice.back.last > changed.last) changed.last = splice.back.last;
        assert(cost == route.recomputeCost(team));
    }

    /// Keeps the working route, or goes back to the kept one.
    template <class Team, class Route>
    HS_PORTABLE void keepOrRevert(Team team, Route& route, bool accept) {
        if (changed.size() <= 0) return;
        route.trace([&](auto& tracer) { tracer.keptOrReverted(accept, cost - keptCost); });
        if (accept) {
            route.keep(team, changed);
            keptCost = cost;
        } else {
            route.revert(team, changed);
            cost = keptCost;
        }
        changed = nothing();
    }
};

/// A run of iterations, counted from the start of the search and from the start of the slice's log.
struct IterationRange {
    std::int64_t first = 0;
    int count = 0;
    int firstLogRow = 0;
};

struct PoolView {
    CostModel model;
    int searches = 0;
    int logRows = 0;
    Cost target = -1;
    /// A workspace is a route, its RouteState, then whatever else the algorithm needs.
    std::size_t workspaceBytes = 0;
    std::byte* workspaces = nullptr;
    SearchRecord* records = nullptr;
    City* bestTours = nullptr;
    LogEntry* log = nullptr;

    [[nodiscard]] HS_PORTABLE std::byte* workspace(int search) const {
        return workspaces + search * workspaceBytes;
    }
    [[nodiscard]] HS_PORTABLE RouteState* state(std::byte* workspace) const {
        return reinterpret_cast<RouteState*>(workspace + routeBytes(model.shape, model.size));
    }
    [[nodiscard]] HS_PORTABLE std::byte* extras(std::byte* workspace) const {
        return reinterpret_cast<std::byte*>(state(workspace) + 1);
    }
    [[nodiscard]] HS_PORTABLE City* bestTour(int search) const {
        return bestTours + static_cast<std::ptrdiff_t>(search) * model.size;
    }
    [[nodiscard]] HS_PORTABLE LogEntry& logEntry(int search, int row) const {
        return log[static_cast<std::ptrdiff_t>(search) * logRows + row];
    }

    /// Saves the route if it is the search's best yet, and stops the search if it reaches the target.
    template <class Team>
    HS_PORTABLE void updateBest(Team team, int search, SearchRecord& record, const City* cities, Cost cost,
                                std::int64_t iterationsDone) const {
        if (cost >= record.bestCost) return;
        record.bestCost = cost;
        record.bestAt = iterationsDone;
        if (cost <= target) record.stoppedAt = iterationsDone;
        City* const best = bestTour(search);
        team.forEach(0, model.size, [&](int at) { best[at] = cities[at]; });
    }

    /// Does not sync.
    template <class Team>
    HS_PORTABLE void copyWorkspace(Team team, std::byte* to, const std::byte* from) const {
        struct alignas(16) Chunk {
            std::uint64_t low, high;
        };
        if constexpr (Team::kSolo) {
            std::memcpy(to, from, workspaceBytes);
        } else {
            team.forEach(0, static_cast<int>(workspaceBytes / sizeof(Chunk)), [&](int at) {
                reinterpret_cast<Chunk*>(to)[at] = reinterpret_cast<const Chunk*>(from)[at];
            });
        }
    }
};

}  // namespace heuriscope
