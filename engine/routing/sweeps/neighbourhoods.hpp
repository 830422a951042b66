// The five neighbourhoods of Rios's thesis, swept whole. A row is all the moves that start at one position.
#pragma once

#include <algorithm>

#include "engine/routing/moves/gains.hpp"

namespace heuriscope {

/// About 10 ms of work for one CPU thread, or for one multiprocessor of a small GPU.
inline constexpr std::int64_t kMovesPerUnitAndSlice = 2'000'000;

/// Row r has the moves that start at position r + 1.
struct RowRange {
    int first = 0;
    int end = 0;

    /// Of rows numbered one route after another, those of one route, counted from its own first.
    [[nodiscard]] HS_PORTABLE RowRange within(int route, int rowsEach) const {
        return {std::max(first - route * rowsEach, 0), std::min(end - route * rowsEach, rowsEach)};
    }
};

HS_PORTABLE int relocatedCities(Neighbourhood neighbourhood) {
    return static_cast<int>(neighbourhood) - static_cast<int>(Neighbourhood::twoOpt);
}

/// In its first `rows` rows, or in all.
HS_PORTABLE std::int64_t movesIn(Neighbourhood neighbourhood, int size, std::int64_t rows = kMostCities) {
    const bool pairs = neighbourhood <= Neighbourhood::twoOpt;
    const std::int64_t starts = pairs ? size - 1 : size - relocatedCities(neighbourhood);
    if (rows > starts) rows = starts;
    return pairs ? rows * starts - rows * (rows + 1) / 2 : rows * (starts - 1);
}

/// Calls `consider` for this member's share of the moves that start at position `first`, in rising order.
template <class Group, class Route, class Consider>
HS_PORTABLE void forEachInRow(Group group, const Route& route, Neighbourhood neighbourhood, int first,
                              Consider consider) {
    const int size = route.size();
    if (neighbourhood == Neighbourhood::swap) {
        group.forEach(first + 1, size, [&](int second) { consider(evaluateSwap(route, first, second)); });
    } else if (neighbourhood == Neighbourhood::twoOpt) {
        group.forEach(first + 1, size, [&](int last) { consider(evaluateReversal(route, {first, last})); });
    } else if (const int last = first + relocatedCities(neighbourhood) - 1; last < size) {
        const LiftedSegment lifted(route, {first, last});
        group.forEach(0, first - 1, [&](int gap) { consider(lifted.evaluateInsertion(gap, false)); });
        group.forEach(last + 1, size, [&](int gap) { consider(lifted.evaluateInsertion(gap, false)); });
    }
}

/// The best improving move, if any, that starts at position `first`.
template <class Group, class Route>
HS_PORTABLE Candidate sweepRow(Group group, const Route& route, Neighbourhood neighbourhood, int first) {
    Candidate best;
    // The first of equals is the one that ties go to.
    forEachInRow(group, route, neighbourhood, first, [&best](const Candidate& candidate) {
        if (candidate.change < best.change) best = candidate;
    });
    return group.min(best);
}

/// The first improving move, if any, that starts at position `first`.
template <class Group, class Route>
HS_PORTABLE Candidate firstInRow(Group group, const Route& route, Neighbourhood neighbourhood, int first) {
    Candidate found;
    forEachInRow(group, route, neighbourhood, first, [&found](const Candidate& candidate) {
        if (!found.improves() && candidate.improves()) found = candidate;
    });
    return group.reduce(found, [](const Candidate& one, const Candidate& other) {
        return !other.improves() || (one.improves() && one.move < other.move) ? one : other;
    });
}

}  // namespace heuriscope
