// The thesis's five neighbourhoods, swept whole. A row is all the moves that start at one position.
#pragma once

#include "engine/algorithms/routing/gains.hpp"

namespace heuriscope {

/// In the order that VND tries them.
enum class Neighbourhood { swap, twoOpt, orOpt1, orOpt2, orOpt3 };
inline constexpr int kNeighbourhoods = 5;

HS_PORTABLE int relocatedCities(Neighbourhood neighbourhood) {
    return static_cast<int>(neighbourhood) - static_cast<int>(Neighbourhood::twoOpt);
}

HS_PORTABLE std::int64_t movesIn(Neighbourhood neighbourhood, int size) {
    const std::int64_t customers = size - 1;
    if (neighbourhood <= Neighbourhood::twoOpt) return customers * (customers - 1) / 2;
    const std::int64_t segments = customers - relocatedCities(neighbourhood) + 1;
    return segments * (segments - 1);
}

/// The best improving move, if any, that starts at position `first`.
template <class Group, class Route>
HS_PORTABLE Candidate sweepRow(Group group, const Route& route, Neighbourhood neighbourhood, int first) {
    const int size = route.size();
    Candidate best;
    // A member meets its moves in rising order, so the first of equals is the one that ties go to.
    const auto consider = [&best](const Candidate& candidate) {
        if (candidate.change < best.change) best = candidate;
    };
    if (neighbourhood == Neighbourhood::swap) {
        group.forEach(first + 1, size, [&](int second) { consider(priceSwap(route, first, second)); });
    } else if (neighbourhood == Neighbourhood::twoOpt) {
        group.forEach(first + 1, size, [&](int last) { consider(priceReversal(route, {first, last})); });
    } else if (const int last = first + relocatedCities(neighbourhood) - 1; last < size) {
        const LiftedSegment lifted(route, {first, last});
        group.forEach(0, first - 1, [&](int gap) { consider(lifted.priceInsertion(gap, false)); });
        group.forEach(last + 1, size, [&](int gap) { consider(lifted.priceInsertion(gap, false)); });
    }
    return group.min(best);
}

}  // namespace heuriscope
