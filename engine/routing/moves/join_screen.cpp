#include "engine/routing/moves/join_screen.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "engine/support/solo_lanes.hpp"

namespace heuriscope {
namespace {

constexpr float kImpossible = std::numeric_limits<float>::infinity();
// A few dozen roundings of 2^-24 each.
constexpr float kRelativeError = 0x1p-18F;

}  // namespace

void JoinScreen::measure(const GridMetric& distance) {
    struct Sites {
        Lanes<float> x, y;
    };
    const auto sitesOf = [&distance](const Lanes<int>& cities) {
        Sites sites;
        for (int join = 0; join < kJoins; ++join) {
            sites.x[join] = distance.sites[cities[join]].x;
            sites.y[join] = distance.sites[cities[join]].y;
        }
        return sites;
    };
    const auto fill = [&distance](Lanes<float>& lengths, City city, const Sites& to) {
        const GridMetric::Site from = distance.sites[city];
        const float roundedOff = 1 - 0.5F * static_cast<float>(distance.halvesUp);
#pragma omp simd
        for (int join = 0; join < kJoins; ++join) {
            const float dx = to.x[join] - from.x;
            const float dy = to.y[join] - from.y;
            lengths[join] = std::sqrt(dx * dx + dy * dy) - roundedOff;
        }
    };
    vectorised([&] {
        fill(toNeighbour_, around_[kReach], sitesOf(neighbour_));
        fill(toBeyond_, around_[kReach], sitesOf(beyond_));
        const Sites across = sitesOf(across_);
        for (int near = 0; near < std::ssize(toAcross_); ++near)
            fill(toAcross_[near], around_[near + 1], across);
    });
}

/// The sums of gains.hpp, for the joins on one side of the neighbours.
template <int kBefore>
void JoinScreen::boundSide() {
    constexpr int kFirst = kBefore * kNeighbours;
    const auto weight = [slope = slope_, first = firstWeight_](int edge) {
        return first - slope * static_cast<float>(edge);
    };
    const auto edge = [this](int offset) { return edges_[offset + kReach]; };
    const auto counted = [&](int offset) { return weight(position_ + offset) * edge(offset); };
    const auto across = [this](int offset, int join) { return toAcross_[offset + kReach - 1][join]; };
    const float ownEdges = edge(-3) + edge(-2) + edge(-1) + edge(0) + edge(1) + edge(2);
    Lanes<float> saved;  // What every move takes out of the gap, and what rounding might hide.
#pragma omp simd
    for (int join = kFirst; join < kFirst + kNeighbours; ++join) {
        const int gap = gap_[join];
        const float error =
            kRelativeError * (firstWeight_ * (ownEdges + gapLength_[join] + furtherLength_[join]) +
                              3 * std::abs(travelled_[join]) + std::abs(turn_[join]));
        saved[join] = weight(gap) * gapLength_[join] + error;

        const int own = position_ - kBefore;
        const float bridge = across(kBefore == 1 ? -1 : 1, join);
        const float reversal = weight(lesser(own, gap)) * (kBefore == 1 ? bridge : toNeighbour_[join]) +
                               weight(greater(own, gap)) * (kBefore == 1 ? toNeighbour_[join] : bridge) -
                               counted(-kBefore) + turn_[join];
        bounds_[kReversals][join] = reversal - saved[join] + (std::abs(own - gap) >= 2 ? 0 : kImpossible);

        const int other = gap + 1 - kBefore;
        const float swap = weight(gap) * toNeighbour_[join] +
                           weight(gap + 1 - 2 * kBefore) * (toBeyond_[join] - furtherLength_[join]) +
                           weight(position_ - 1) * across(-1, join) + weight(position_) * across(1, join) -
                           counted(-1) - counted(0);
        const bool swappable = (other != (kBefore == 1 ? 0 : size_)) & (std::abs(other - position_) >= 2);
        bounds_[kSwaps][join] = swap - saved[join] + (swappable ? 0 : kImpossible);
    }
#pragma GCC unroll 5
    for (int row = 0; row < kReversals; ++row) {
        const Segment offsets = kSegments[row];
        const int first = position_ + offsets.first;
        const int last = position_ + offsets.last;
        float lead = 0;  // From the city ahead of the segment to this city.
        float trail = 0;
        for (int offset = offsets.first - 1; offset <= offsets.last; ++offset)
            (offset < 0 ? lead : trail) += edge(offset);
        const float inside = slope_ * (lead + trail - edge(offsets.first - 1) - edge(offsets.last));
        const float shift = slope_ * static_cast<float>(offsets.size());
        const bool reversed = (offsets.first == 0) == (kBefore == 1);
        const float lifted =
            (reversed ? segmentTurns_[row] : 0) - counted(offsets.first - 1) - counted(offsets.last);
        const float ifLater = lifted + weight(first - 1) * bridges_[row] - shift * trail;
        const float ifEarlier = lifted + weight(last) * bridges_[row] + shift * lead;
#pragma omp simd
        for (int join = kFirst; join < kFirst + kNeighbours; ++join) {
            const int gap = gap_[join];
            const bool later = gap > last;
            const int edgeIn = later ? gap - offsets.size() : gap;
            const float far = across(offsets.first + offsets.last, join);
            const float earlier = ifEarlier + shift * gapLength_[join];
            const float change = weight(edgeIn) * (kBefore == 1 ? far : toNeighbour_[join]) +
                                 weight(edgeIn + offsets.size()) * (kBefore == 1 ? toNeighbour_[join] : far) +
                                 (later ? ifLater : earlier) + shift * travelled_[join] -
                                 static_cast<float>(edgeIn + 1 - first) * inside;
            bounds_[row][join] = change - saved[join] + ((later | (gap < first - 1)) ? 0 : kImpossible);
        }
    }
}

void JoinScreen::bound() {
    vectorised([this] {
        boundSide<0>();
        boundSide<1>();
        Lanes<float> least{};
        Lanes<int> possible{};
        for (const Lanes<float>& row : bounds_) {
#pragma omp simd
            for (int join = 0; join < kJoins; ++join) {
                least[join] = lesser(least[join], row[join]);
                possible[join] += row[join] < kImpossible ? 1 : 0;
            }
        }
        least_ = std::ranges::min(least);
        moves_ = std::accumulate(possible.begin(), possible.end(), 0);
    });
}

}  // namespace heuriscope
