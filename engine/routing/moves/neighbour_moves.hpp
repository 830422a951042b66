// The moves that put a city next to one of its near neighbours.
#pragma once

#include "engine/routing/moves/gains.hpp"
#include "engine/routing/moves/neighbour_lists.hpp"
#ifndef __CUDACC__
#include "engine/routing/moves/join_screen.hpp"
#endif

namespace heuriscope {

inline constexpr int kLongestRelocation = 3;

template <class Route>
class NeighbourMoves {
public:
    HS_PORTABLE NeighbourMoves(const Route& route, const NeighbourLists& lists, City city, int& evaluations)
        : route_(route),
          lists_(lists),
          city_(city),
          position_(route.position(city)),
          evaluations_(evaluations) {}

    /// The best improving move, if any, among this member's share of the joins.
    template <class Group>
    HS_PORTABLE Candidate best(Group group) {
#ifndef __CUDACC__
        if constexpr (Route::kShape != Shape::directed && !Route::kTraced) {
            if (lists_.moves.bits == NeighbourhoodSet::kAll && JoinScreen::suits(route_.size(), position_))
                return bestScreened();
        }
#endif
        return bestOfAll(group);
    }

    /// The same, by evaluating every move.
    template <class Group>
    HS_PORTABLE Candidate bestOfAll(Group group) {
        forEachJoin(group, [&](const Join& join) {
            if (lists_.moves.has(Neighbourhood::twoOpt)) tryReversal(join);
            if (lists_.moves.has(Neighbourhood::swap)) trySwap(join);
        });
        if (city_ == kDepot) return best_;
        if (lists_.moves.relocates(1)) tryRelocations(group, {position_, position_});
        for (int extra = 1; extra < kLongestRelocation; ++extra) {
            if (!lists_.moves.relocates(extra + 1)) continue;
            if (position_ + extra < route_.size()) tryRelocations(group, {position_, position_ + extra});
            if (position_ - extra > 0) tryRelocations(group, {position_ - extra, position_});
        }
        if (lists_.chained) forEachJoin(group, [&](const Join& join) { tryLongRelocations(join); });
        return best_;
    }

private:
    struct Join {
        bool beforeNeighbour;
        City neighbour;
        int gap;  ///< The neighbour's edge on that side, which the move removes.
    };

    [[nodiscard]] HS_PORTABLE int edgeBeside(int position, bool before) const {
        if (!before) return position;
        return (position == 0 ? route_.size() : position) - 1;
    }

#ifndef __CUDACC__
    Candidate bestScreened() {
        const City* neighbours = lists_.after + std::ptrdiff_t{city_} * kNeighbours;
        const JoinScreen screen(route_, neighbours, position_);
        const int counted = evaluations_ + screen.moves();
        screen.forEachPromising(best_, [&](int row, int index) {
            const bool before = index >= kNeighbours;
            const Join join{before, neighbours[index % kNeighbours], screen.gap(index)};
            if (row == JoinScreen::kReversals) return tryReversal(join);
            if (row == JoinScreen::kSwaps) return trySwap(join);
            const Segment offsets = JoinScreen::kSegments[row];
            const LiftedSegment lifted(route_, {position_ + offsets.first, position_ + offsets.last});
            consider(
                lifted.evaluateInsertion(join.gap, offsets.size() > 1 && (offsets.first == 0) == before));
        });
        evaluations_ = counted;
        if (!lists_.chained) return best_;
        const auto longest =
            static_cast<float>(std::max(route_.edgeLength(position_ - 1), route_.edgeLength(position_)));
        for (int index = 0; index < kJoins; ++index) {
            if (screen.isLonger(index, longest)) continue;
            tryLongRelocations({index >= kNeighbours, neighbours[index % kNeighbours], screen.gap(index)});
        }
        return best_;
    }
#endif

    template <class Group, class Body>
    HS_PORTABLE void forEachJoin(Group group, Body body) const {
        group.forEach(0, kJoins, [&](int index) {
            const bool beforeNeighbour = index >= kNeighbours;
            const City* list = beforeNeighbour ? lists_.after : lists_.before;
            const City neighbour = list[city_ * kNeighbours + index % kNeighbours];
            if (neighbour < 0) return;
            body(Join{beforeNeighbour, neighbour, edgeBeside(route_.position(neighbour), beforeNeighbour)});
        });
    }

    HS_PORTABLE void consider(const Candidate& candidate) {
        ++evaluations_;
        route_.trace([&](auto& tracer) { tracer.evaluated(candidate.move); });
        if (candidate.improves()) best_.keepBetter(candidate);
    }

    HS_PORTABLE void tryReversal(const Join& join) {
        const int own = edgeBeside(position_, join.beforeNeighbour);
        const Segment segment{(own < join.gap ? own : join.gap) + 1, own < join.gap ? join.gap : own};
        if (segment.size() >= 2) consider(evaluateReversal(route_, segment));
    }

    HS_PORTABLE void trySwap(const Join& join) {
        const int other = join.beforeNeighbour ? join.gap : join.gap + 1;
        const int first = other < position_ ? other : position_;
        const int second = other < position_ ? position_ : other;
        if (first > 0 && second < route_.size() && second - first >= 2)
            consider(evaluateSwap(route_, first, second));
    }

    /// The city is at one end of `segment`, which turns round if that is what brings it to the neighbour.
    template <class Group>
    HS_PORTABLE void tryRelocations(Group group, Segment segment) {
        const LiftedSegment lifted(route_, segment);
        const bool leads = segment.first == position_;
        forEachJoin(group, [&](const Join& join) {
            const bool reversed = segment.size() > 1 && leads == join.beforeNeighbour;
            if (lifted.fits(join.gap)) consider(lifted.evaluateInsertion(join.gap, reversed));
        });
    }

    /// Or-3opt: the segment runs from this city to a neighbour of the gap's other city. As in Lin and
    /// Kernighan, it is evaluated only while the edges removed so far are longer than those added.
    HS_PORTABLE void tryLongRelocations(const Join& join) {
        const bool before = join.beforeNeighbour;
        const Cost joined =
            before ? route_.distance(city_, join.neighbour) : route_.distance(join.neighbour, city_);
        const Cost gainIfLeading = route_.edgeLength(position_ - 1) - joined;
        const Cost gainIfTrailing = route_.edgeLength(position_) - joined;
        if (gainIfLeading <= 0 && gainIfTrailing <= 0) return;
        const City across = route_.city(before ? join.gap : join.gap + 1);
        const City* ends = (before ? lists_.after : lists_.before) + std::ptrdiff_t{across} * kNeighbours;
        for (int index = 0; index < kNeighbours && ends[index] >= 0; ++index) {
            const City end = ends[index];
            const Cost closing = route_.edgeLength(join.gap) -
                                 (before ? route_.distance(across, end) : route_.distance(end, across));
            if (gainIfLeading + closing <= 0 && gainIfTrailing + closing <= 0) return;
            const int other = route_.position(end);
            const bool leads = other > position_;
            const Segment segment{leads ? position_ : other, leads ? other : position_};
            const Cost gain = leads ? gainIfLeading : gainIfTrailing;
            if (gain <= 0 || gain + closing <= 0 || end == kDepot || segment.size() <= kLongestRelocation)
                continue;
            const LiftedSegment lifted(route_, segment);
            if (lifted.fits(join.gap)) consider(lifted.evaluateInsertion(join.gap, leads == before));
        }
    }

    const Route& route_;
    NeighbourLists lists_;
    City city_;
    int position_;
    int& evaluations_;
    Candidate best_;
};

}  // namespace heuriscope
