// Multi improvement: applying many moves from one sweep. Moves that share no edge leave each other's
// positions alone, so their gains add up exactly, and they can be applied in any order.
#pragma once

#include "engine/routing/sweeps/neighbourhoods.hpp"

namespace heuriscope {

/// Whether two moves touch a common edge. A swap touches only those beside its two cities; any other move
/// touches all of its span, and the edge at each end.
HS_PORTABLE bool conflict(Move one, Move other) {
    const auto part = [](Move move, int which) {
        const Splice splice = move.splice();
        return !move.isSwap() ? splice.span() : (which == 0 ? splice.front : splice.back);
    };
    for (int pair = 0; pair < 4; ++pair) {
        const Segment a = part(one, pair / 2);
        const Segment b = part(other, pair % 2);
        if (a.first <= b.last + 1 && b.first <= a.last + 1) return true;
    }
    return false;
}

/// Rios's Algorithm 6, the greedy heuristic for the heaviest set of independent moves:
///
///    3  M ← the improving moves
///    4  while M is not empty
///    5      m ← the best of M;  take(m)
///    8      drop from M all that conflict with m, and so m itself
template <class Team, class Take>
HS_PORTABLE void multiImprovement(Team team, Candidate* moves, int count, Take take) {
    for (Candidate taken;;) {
        Candidate best;
        // A member meets the same entries each time, so no other needs to see its changes.
        team.forEach(0, count, [&](int at) {
            if (!moves[at].improves()) return;                                             // 3
            if (taken.improves() && conflict(moves[at].move, taken.move)) moves[at] = {};  // 8
            best.keepBetter(moves[at]);
        });
        taken = team.min(best);         // 5
        if (!taken.improves()) return;  // 4
        take(taken);
    }
}

/// The best improving move, of all those neighbourhoods, whose span is exactly this one of two cities or
/// more.
template <class Route>
HS_PORTABLE Candidate bestOnSpan(const Route& route, Segment span, NeighbourhoodSet moves) {
    Candidate best;
    const auto consider = [&best](const Candidate& candidate) {
        if (candidate.improves()) best.keepBetter(candidate);
    };
    if (moves.has(Neighbourhood::twoOpt)) consider(evaluateReversal(route, span));
    if (moves.has(Neighbourhood::swap)) consider(evaluateSwap(route, span.first, span.last));
    for (int moved = 1; moved <= relocatedCities(Neighbourhood::orOpt3) && moved < span.size(); ++moved) {
        if (!moves.relocates(moved)) continue;
        consider(
            LiftedSegment(route, {span.first, span.first + moved - 1}).evaluateInsertion(span.last, false));
        consider(LiftedSegment(route, {span.last - moved + 1, span.last})
                     .evaluateInsertion(span.first - 1, false));
    }
    return best;
}

/// The best improving move whose span ends at `last`. With a `plan`, each counts with the best set before it.
template <class Group, class Route>
HS_PORTABLE Candidate bestEndingAt(Group group, const Route& route, int last, NeighbourhoodSet moves,
                                   const Candidate* plan = nullptr) {
    Candidate best;
    group.forEach(1, last, [&](int first) {
        const Candidate move = bestOnSpan(route, {first, last}, moves);
        const Cost before = plan != nullptr && first > 1 ? plan[first - 2].change : 0;
        if (move.improves()) best.keepBetter({before + move.change, move.move});
    });
    return group.min(best);
}

/// Calls `take` for each of the best set of moves with disjoint spans, found by weighted interval scheduling.
///
/// `ends[p - 1]` is bestEndingAt(p), so that only positions where some move improves are evaluated again.
/// `plan[p]` becomes the best set within positions 1 to p: its whole change, and its last move.
template <class Team, class Route, class Take>
HS_PORTABLE void exactMultiImprovement(Team team, const Route& route, NeighbourhoodSet moves,
                                       const Candidate* ends, Candidate* plan, Take take) {
    const int size = route.size();
    Candidate best;
    for (int planned = 0; planned < size;) {
        int next = size;
        team.forEach(planned + 1, size, [&](int last) {
            if (last < next && ends[last - 1].improves()) next = last;
        });
        next = team.min(next);
        team.forEach(planned, next, [&](int at) { plan[at] = best; });
        team.sync();
        if (next < size) best.keepBetter(bestEndingAt(team, route, next, moves, plan));
        planned = next;
    }
    while (best.improves()) {
        const int first = best.move.splice().span().first;
        const Candidate before = first > 1 ? plan[first - 2] : Candidate{};
        take(Candidate{best.change - before.change, best.move});
        best = before;
    }
}

}  // namespace heuriscope
