// A sweep estimates every move in float, and evaluates exactly only those that rounding could hide the best
// among. Costs of any size thus give the move that sweepRow gives.
#pragma once

#include "engine/routing/sweeps/neighbourhoods.hpp"

namespace heuriscope {

/// The sums of gains.hpp by position, in float, and the estimates of a row of moves that follow from them.
///
/// `Distances` has `from(position)[at]` and `to(position)[at]`, which may be too low but never too high.
/// `Shortlist` is called with `(first, end, estimate, evaluate)`. It calls `evaluate` for the places in that
/// range that may hold the best move. `evaluate` returns the best change so far.
class Estimates {
public:
    /// An estimate may be taken this far past a row's end.
    static constexpr int kPadding = 16;

    HS_PORTABLE static std::size_t floatsFor(int size) { return kArrays * (std::size_t{kPadding} + size); }

    /// All the team's members call this, and end in sync.
    template <class Team, class Route>
    HS_PORTABLE Estimates(Team team, const Route& route, float* memory)
        : size_(route.size()),
          slope_(static_cast<float>(route.slope())),
          weight_(memory),
          weighted_(weight_ + size_ + kPadding),
          length_(weighted_ + size_ + kPadding),
          backLength_(length_ + size_ + kPadding),
          turn_(backLength_ + size_ + kPadding) {
        Cost total = 0;
        team.forEach(0, size_ + 1, [&](int at) {
            const EdgeSums there = route.sumsBefore(at);
            const EdgeSums back = route.sumsBefore(at, Direction::backwards);
            const Cost edge = at < size_ ? route.edgeLength(at) : 0;
            weight_[at] = static_cast<float>(route.weight(at));
            weighted_[at] = static_cast<float>(route.weight(at) * edge);
            length_[at] = static_cast<float>(there.length);
            backLength_[at] = static_cast<float>(back.length);
            turn_[at] = static_cast<float>(back.moment + there.moment - route.weight(0) * there.length);
            total += edge;
        });
        total = team.sum(total);
        // In a move that gains, no partial sum is more than a few times this product, and each of a dozen
        // roundings is off by 2^-24 of one.
        error_ = 0x1p-17F * weight_[0] * (static_cast<float>(total) + backLength_[size_]);
    }

    /// The most by which a gaining move's estimate is too high.
    [[nodiscard]] HS_PORTABLE float error() const { return error_; }

    /// The best improving move that starts at position `first`, of those that the shortlist lets through.
    template <class Route, class Distances, class Shortlist>
    HS_PORTABLE Candidate bestInRow(const Route& route, Neighbourhood neighbourhood, int first,
                                    Distances& distances, Shortlist& shortlist) const {
        Candidate best;
        const auto consider = [&best](const Candidate& candidate) {
            if (candidate.improves()) best.keepBetter(candidate);
            return best.change;
        };
        if (neighbourhood <= Neighbourhood::twoOpt) {
            // The swap of two neighbours, whose edges overlap, is a reversal.
            const int end = neighbourhood == Neighbourhood::swap && first + 2 < size_ ? first + 2 : size_;
            shortlist(first + 1, end, reversals(first, distances), [&](int last) {
                return consider(evaluateReversal(route, {first, last}));
            });
            if (end == size_) return best;
            shortlist(end, size_, swaps(first, distances),
                      [&](int second) { return consider(evaluateSwap(route, first, second)); });
        } else if (const Segment moved{first, first + relocatedCities(neighbourhood) - 1};
                   moved.last < size_) {
            for (const bool later : {false, true}) {
                shortlist(later ? moved.last + 1 : 0, later ? size_ : first - 1,
                          insertions(moved, later, distances), [&](int gap) {
                              return consider(LiftedSegment(route, moved).evaluateInsertion(gap, false));
                          });
            }
        }
        return best;
    }

private:
    static constexpr std::size_t kArrays = 5;

    template <class Distances>
    HS_PORTABLE auto reversals(int first, Distances& distances) const {
        return [fromBefore = distances.from(first - 1), fromFirst = distances.from(first),
                shift = slope_ * static_cast<float>(first - 1), fixed = -turn_[first] - weighted_[first - 1],
                entry = weight_[first - 1], base = backLength_[first], weight = weight_, weighted = weighted_,
                back = backLength_, turn = turn_](int last) {
            return entry * fromBefore[last] + weight[last] * fromFirst[last + 1] +
                   (weight[last] - shift) * (back[last] - base) + (turn[last] - weighted[last] + fixed);
        };
    }

    template <class Distances>
    HS_PORTABLE auto swaps(int first, Distances& distances) const {
        return [fromBefore = distances.from(first - 1), fromFirst = distances.from(first),
                toFirst = distances.to(first), toAfter = distances.to(first + 1),
                removed = weighted_[first - 1] + weighted_[first], entry = weight_[first - 1],
                exit = weight_[first], weight = weight_, weighted = weighted_](int second) {
            return entry * fromBefore[second] + exit * toAfter[second] +
                   weight[second - 1] * toFirst[second - 1] + weight[second] * fromFirst[second + 1] -
                   (weighted[second - 1] + weighted[second] + removed);
        };
    }

    /// Into the gaps after the segment, or into those before it.
    template <class Distances>
    HS_PORTABLE auto insertions(Segment moved, bool later, Distances& distances) const {
        const int before = moved.first - 1;
        const float bridge = distances.from(before)[moved.last + 1];
        const float shift = slope_ * static_cast<float>(moved.size());
        const float inside = length_[moved.last] - length_[moved.first];
        const float fixed = weight_[later ? before : moved.last] * bridge - weighted_[before] -
                            weighted_[moved.last] - shift * length_[later ? moved.last + 1 : before] -
                            weight_[later ? moved.last : before] * inside;
        return [toHead = distances.to(moved.first), fromTail = distances.from(moved.last), shift, inside,
                fixed, inShift = later ? shift : 0, outShift = later ? 0 : shift,
                length = length_ + (later ? 0 : 1), weight = weight_, weighted = weighted_](int gap) {
            return (weight[gap] + inShift) * toHead[gap] + (weight[gap] - outShift) * fromTail[gap + 1] +
                   weight[gap] * inside + shift * length[gap] + (fixed - weighted[gap]);
        };
    }

    int size_;
    float slope_;
    float error_ = 0;
    float* weight_;
    float* weighted_;
    float* length_;
    float* backLength_;
    float* turn_;
};

}  // namespace heuriscope
