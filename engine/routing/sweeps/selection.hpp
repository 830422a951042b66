// A local search's "select a move" and "apply it", for whole neighbourhoods. A sweep leaves a move for each
// row, and any threads may share its rows out; then one team applies those that are selected.
#pragma once

#include "engine/routing/pool/pool_view.hpp"
#include "engine/routing/sweeps/multi_improvement.hpp"

namespace heuriscope {

/// Which of a sweep's improving moves are applied.
enum class Selection { best, first, multi, multiExact };

struct MoveSelector {
    Selection selection = Selection::best;
    NeighbourhoodSet neighbourhoods;  ///< Those that are switched on.

    /// The room that `found` needs: each row's move, then multi-exact's plan.
    static std::size_t bytes(int size) { return 2 * (size * sizeof(Candidate)); }

    /// Whether a row's move is its best, which estimates find sooner than sweep() does.
    [[nodiscard]] HS_PORTABLE bool wantsRowBests() const {
        return selection == Selection::best || selection == Selection::multi;
    }
    /// What a sweep of that neighbourhood covers.
    [[nodiscard]] HS_PORTABLE NeighbourhoodSet sweptWith(Neighbourhood neighbourhood) const {
        return selection == Selection::multiExact ? neighbourhoods : NeighbourhoodSet::only(neighbourhood);
    }

    /// Sets `found[row]` for those rows of the route at `memory`.
    template <class Group, class Costs>
    HS_PORTABLE void sweep(Group group, const Costs& costs, std::byte* memory, Neighbourhood neighbourhood,
                           RowRange rows, Candidate* found) const {
        const Route route(costs, memory);
        for (int row = rows.first; row < rows.end; ++row) {
            const Candidate move = wantsRowBests()
                                       ? sweepRow(group, route, neighbourhood, row + 1)
                                       : sweepOtherwise(group, costs, memory, neighbourhood, row + 1);
            if (group.isLeader()) found[row] = move;
            // What later rows still hold is never chosen over this one.
            if (selection == Selection::first && move.improves()) return;
        }
    }

    /// Applies what the sweep found. Returns the moves that one thread alone would have evaluated.
    template <class Team, class Costs>
    HS_PORTABLE std::int64_t apply(Team team, const Costs& costs, std::byte* memory, Neighbourhood swept,
                                   Candidate* found, RouteState& state) const {
        int scanned = costs.size - 1;
        if (selection == Selection::multi || selection == Selection::multiExact) {
            state = applySeveral(team, costs, memory, found, state);
        } else {
            if (selection == Selection::first) {
                team.forEach(0, costs.size - 1, [&](int row) {
                    if (row < scanned && found[row].improves()) scanned = row + 1;
                });
                scanned = team.min(scanned);
            }
            Candidate best;
            team.forEach(0, scanned, [&](int row) { best.keepBetter(found[row]); });
            best = team.min(best);
            Route route(costs, memory);
            if (best.improves()) state.apply(team, route, best.move.splice(), best.change);
        }
        if (selection != Selection::multiExact) return movesIn(swept, costs.size, scanned);
        std::int64_t evaluations = 0;
        for (int index = 0; index < kNeighbourhoods; ++index) {
            if (const auto each = static_cast<Neighbourhood>(index); neighbourhoods.has(each))
                evaluations += movesIn(each, costs.size);
        }
        return evaluations;
    }

private:
    // These two are out of line, so that the usual sweep keeps a GPU's registers to itself.
    template <class Group, class Costs>
    [[nodiscard]] HS_PORTABLE_COLD Candidate sweepOtherwise(Group group, const Costs& costs,
                                                            std::byte* memory, Neighbourhood neighbourhood,
                                                            int position) const {
        const Route route(costs, memory);
        return selection == Selection::first ? firstInRow(group, route, neighbourhood, position)
                                             : bestEndingAt(group, route, position, neighbourhoods);
    }

    template <class Team, class Costs>
    [[nodiscard]] HS_PORTABLE_COLD RouteState applySeveral(Team team, const Costs& costs, std::byte* memory,
                                                           Candidate* found, RouteState state) const {
        Route route(costs, memory);
        const auto take = [&](const Candidate& taken) {
            state.apply(team, route, taken.move.splice(), taken.change);
        };
        if (selection == Selection::multi) {
            multiImprovement(team, found, costs.size - 1, take);
        } else {
            exactMultiImprovement(team, route, neighbourhoods, found, found + costs.size, take);
        }
        return state;
    }
};

}  // namespace heuriscope
