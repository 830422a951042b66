// The CPU's short cut through a city's moves. Evaluating each exactly is slow there, mostly from branches
// that cannot be foreseen. So a lower bound on each is taken in float, a vector of joins at a time and
// without a branch, and only moves that might be the best are evaluated. The result is that of evaluating
// them all.
#pragma once

#include <algorithm>
#include <array>

#include "engine/routing/moves/gains.hpp"
#include "engine/routing/moves/neighbour_lists.hpp"

namespace heuriscope {

/// For one city of a symmetric instance.
class JoinScreen {
public:
    static constexpr int kReach = 3;
    /// The segments that or-opt moves, as offsets from the city's position.
    static constexpr std::array<Segment, 5> kSegments{{{0, 0}, {0, 1}, {-1, 0}, {0, 2}, {-2, 0}}};
    /// Rows of bounds: those segments, then these two.
    static constexpr int kReversals = 5;
    static constexpr int kSwaps = 6;
    static constexpr int kRows = 7;

    /// The city needs kReach others on each side, and a full list of neighbours.
    static bool suits(int size, int position) {
        return size > kNeighbours && position >= kReach && position + kReach <= size;
    }

    template <class Route>
    JoinScreen(const Route& route, const City* neighbours, int position)
        : position_(position), size_(route.size()) {
        gather(route, neighbours);
        measure(route.metric());
        bound();
    }

    /// How many of the moves are possible.
    [[nodiscard]] int moves() const { return moves_; }

    [[nodiscard]] int gap(int join) const { return gap_[join]; }
    /// True only if the edge to the neighbour is surely longer than `length`.
    [[nodiscard]] bool isLonger(int join, float length) const {
        return toNeighbour_[join] > length * 1.0001F;
    }

    /// Calls `evaluate(row, join)` for each move that might gain, and gain as much as `best` does by then.
    template <class Evaluate>
    void forEachPromising(const Candidate& best, Evaluate evaluate) const {
        if (least_ >= 0) return;
        for (int row = 0; row < kRows; ++row) {
            for (int join = 0; join < kJoins; ++join) {
                const float bound = bounds_[row][join];
                if (bound < 0 && static_cast<Cost>(bound) <= best.change) evaluate(row, join);
            }
        }
    }

private:
    static constexpr int kAround = 2 * kReach + 1;

    template <class T>
    using Lanes = std::array<T, kJoins>;

    template <class Route>
    void gather(const Route& route, const City* neighbours) {
        slope_ = static_cast<float>(route.slope());
        firstWeight_ = static_cast<float>(route.weight(0));
        for (int offset = -kReach; offset <= kReach; ++offset) {
            around_[offset + kReach] = route.city(position_ + offset);
            if (offset < kReach)
                edges_[offset + kReach] = static_cast<float>(route.edgeLength(position_ + offset));
        }
        for (std::size_t row = 0; row < kSegments.size(); ++row) {
            const Segment segment{position_ + kSegments[row].first, position_ + kSegments[row].last};
            bridges_[row] = static_cast<float>(
                route.distance(route.city(segment.first - 1), route.city(segment.last + 1)));
            segmentTurns_[row] = static_cast<float>(turnChange(route, segment));
        }
        const Cost reached = route.sumsBefore(position_).length;
        for (const int before : {0, 1}) {
            for (int index = 0; index < kNeighbours; ++index) {
                const int join = before * kNeighbours + index;
                const int at = route.position(neighbours[index]);
                const int gap = at - before < 0 ? size_ - 1 : at - before;
                const int further = before == 1 ? std::max(gap - 1, 0) : std::min(gap + 1, size_ - 1);
                const int own = position_ - before;
                gap_[join] = gap;
                neighbour_[join] = neighbours[index];
                across_[join] = route.city(gap + 1 - before);
                beyond_[join] = route.city(further + 1 - before);
                gapLength_[join] = static_cast<float>(route.edgeLength(gap));
                furtherLength_[join] = static_cast<float>(route.edgeLength(further));
                travelled_[join] = static_cast<float>(route.sumsBefore(gap).length - reached);
                turn_[join] =
                    static_cast<float>(turnChange(route, {std::min(own, gap) + 1, std::max(own, gap)}));
            }
        }
    }

    template <class Metric>
    void measure(const Metric& distance) {
        for (int join = 0; join < kJoins; ++join) {
            toNeighbour_[join] = static_cast<float>(distance(around_[kReach], neighbour_[join]));
            toBeyond_[join] = static_cast<float>(distance(around_[kReach], beyond_[join]));
            for (int near = 0; near < std::ssize(toAcross_); ++near)
                toAcross_[near][join] = static_cast<float>(distance(around_[near + 1], across_[join]));
        }
    }

    /// Roots that are left unrounded, less what rounding could take off.
    void measure(const GridMetric& distance);
    void bound();
    template <int kBefore>
    void boundSide();

    int position_;
    int size_;
    float slope_ = 0;
    float firstWeight_ = 0;
    std::array<City, kAround> around_;
    std::array<float, kAround - 1> edges_;  ///< Between those.
    std::array<float, kSegments.size()> bridges_, segmentTurns_;

    // A join puts the city between `neighbour` and `across`, in edge `gap`. Past that lie edge `further` and
    // `beyond`.
    Lanes<int> gap_, neighbour_, across_, beyond_;
    Lanes<float> gapLength_, furtherLength_;
    Lanes<float> travelled_;  ///< From the city to the gap; negative if that comes first.
    Lanes<float> turn_;       ///< Of the join's reversal.
    Lanes<float> toNeighbour_, toBeyond_;
    std::array<Lanes<float>, kAround - 2> toAcross_;  ///< From the city and the two on each side of it.

    std::array<Lanes<float>, kRows> bounds_;
    float least_ = 0;
    int moves_ = 0;
};

}  // namespace heuriscope
