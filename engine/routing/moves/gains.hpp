// The change in cost of each move, in O(1) from a route's prefix sums. Negative is an improvement.
//
// A new edge costs its slot's weight times its length. A segment that comes after s more customers
// loses slope × s from the weight of each of its edges.
#pragma once

#include "engine/routing/moves/route.hpp"

namespace heuriscope {

/// Edge `edge` now runs from `from` to `to`.
template <class Route>
HS_PORTABLE Cost edgeChange(const Route& route, int edge, City from, City to) {
    return Cost{route.weight(edge)} * (route.distance(from, to) - route.edgeLength(edge));
}

/// The segment's own edges, when it is reversed where it stands.
template <class Route>
HS_PORTABLE Cost turnChange(const Route& route, Segment segment) {
    const EdgeSums before = route.sumsWithin(segment);
    const EdgeSums after = route.sumsWithin(segment, Direction::backwards);
    return route.weightAfter(route.served(segment.first - 1) + route.served(segment.last)) * after.length +
           after.moment - (route.weight(0) * before.length - before.moment);
}

template <class Route>
HS_PORTABLE Candidate evaluateReversal(const Route& route, Segment segment) {
    const auto [first, last] = segment;
    return {edgeChange(route, first - 1, route.city(first - 1), route.city(last)) +
                edgeChange(route, last, route.city(first), route.city(last + 1)) + turnChange(route, segment),
            Move::reversal(segment)};
}

/// `first` is the lower position.
template <class Route>
HS_PORTABLE Candidate evaluateSwap(const Route& route, int first, int second) {
    if (second == first + 1) return evaluateReversal(route, {first, second});
    const auto replace = [&](int position, City city) {
        return edgeChange(route, position - 1, route.city(position - 1), city) +
               edgeChange(route, position, city, route.city(position + 1));
    };
    Cost change = replace(first, route.city(second)) + replace(second, route.city(first));
    if constexpr (Route::kShape == Shape::directed) {
        if (const int more = route.customersIn({second, second}) - route.customersIn({first, first});
            more != 0)
            change -= more * (route.sumsWithin({first + 1, second - 1}).length +
                              route.distance(route.city(second), route.city(first + 1)) +
                              route.distance(route.city(second - 1), route.city(first)));
    }
    return {change, Move::swap(first, second)};
}

/// A segment taken out of the route, with all that does not depend on where it goes worked out once.
template <class Route>
class LiftedSegment {
public:
    HS_PORTABLE LiftedSegment(const Route& route, Segment segment)
        : route_(route),
          segment_(segment),
          head_(route.city(segment.first)),
          tail_(route.city(segment.last)),
          turn_(turnChange(route, segment)),
          length_(route.sumsWithin(segment).length),
          reversedLength_(route.sumsWithin(segment, Direction::backwards).length) {
        const int before = segment.first - 1;
        const int after = segment.last + 1;
        const auto bridge = route.distance(route.city(before), route.city(after));
        const Cost removed = Cost{route.weight(before)} * route.edgeLength(before) +
                             Cost{route.weight(segment.last)} * route.edgeLength(segment.last);
        ifLater_ = Cost{route.weight(before)} * bridge - removed - displaced(after);
        ifEarlier_ = Cost{route.weight(segment.last)} * bridge - removed - displaced(before);
    }

    [[nodiscard]] HS_PORTABLE bool fits(int gap) const {
        return gap < segment_.first - 1 || gap > segment_.last;
    }

    [[nodiscard]] HS_PORTABLE Candidate evaluateInsertion(int gap, bool reversed) const {
        const bool later = gap > segment_.last;
        const int ahead = route_.served(gap) - (later ? customers() : 0);
        const int shift = ahead - route_.served(segment_.first - 1);
        const Cost joins =
            Cost{route_.weightAfter(ahead)} * route_.distance(route_.city(gap), reversed ? tail_ : head_) +
            Cost{route_.weightAfter(ahead + customers())} *
                route_.distance(reversed ? head_ : tail_, route_.city(gap + 1)) -
            Cost{route_.weight(gap)} * route_.edgeLength(gap);
        const Cost inside =
            (reversed ? turn_ : 0) - route_.slope() * shift * (reversed ? reversedLength_ : length_);
        return {(later ? ifLater_ : ifEarlier_) + displaced(later ? gap : gap + 1) + joins + inside,
                Move::relocation(segment_, gap, reversed)};
    }

private:
    [[nodiscard]] HS_PORTABLE int customers() const { return route_.customersIn(segment_); }

    /// The cities that the segment jumps over shift by its customers; two of these differ by that change.
    [[nodiscard]] HS_PORTABLE Cost displaced(int position) const {
        return route_.slope() * customers() * route_.sumsBefore(position).length;
    }

    const Route& route_;
    Segment segment_;
    City head_;
    City tail_;
    Cost turn_;
    Cost length_;
    Cost reversedLength_;
    Cost ifLater_ = 0;
    Cost ifEarlier_ = 0;
};

/// The double bridge: two segments trade places, neither reversed.
template <class Route>
HS_PORTABLE Cost exchangeChange(const Route& route, Segment front, Segment back) {
    Cost change = 0;
    int served = route.served(front.first - 1);
    City previous = route.city(front.first - 1);
    const auto append = [&](Segment segment) {
        if (segment.size() == 0) return;
        change +=
            Cost{route.weightAfter(served)} * route.distance(previous, route.city(segment.first)) -
            Cost{route.weight(segment.first - 1)} * route.edgeLength(segment.first - 1) -
            route.slope() * (served - route.served(segment.first - 1)) * route.sumsWithin(segment).length;
        served += route.customersIn(segment);
        previous = route.city(segment.last);
    };
    append(back);
    append({front.last + 1, back.first - 1});
    append(front);
    return change + edgeChange(route, back.last, previous, route.city(back.last + 1));
}

}  // namespace heuriscope
