#include "engine/algorithms/gvns/vector_sweep.hpp"

#include <array>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "engine/support/solo_lanes.hpp"

namespace heuriscope {
namespace {

constexpr int kWidth = 8;
constexpr float kNever = std::numeric_limits<float>::infinity();

/// Distances between one position's city and those at all positions. Neighbouring rows of a sweep need the
/// same ones, so the last few are kept.
class DistanceRows {
public:
    /// Fills `row` from column `first` on.
    using Fill = std::function<void(int position, Direction, int first, float* row)>;

    void reset(int size, bool symmetric, bool onlyLater, Fill fill) {
        stride_ = size + 2 * kWidth;
        values_.resize(held_.size() * stride_);
        held_.fill(-1);
        symmetric_ = symmetric;
        onlyLater_ = onlyLater;
        fill_ = std::move(fill);
    }

    const float* from(int position) { return row(position, Direction::forwards); }
    const float* to(int position) {
        return row(position, symmetric_ ? Direction::forwards : Direction::backwards);
    }

private:
    static constexpr std::size_t kKept = 4;

    const float* row(int position, Direction direction) {
        const std::size_t slot = position % kKept + (direction == Direction::forwards ? 0 : kKept);
        float* values = &values_[slot * stride_];
        if (std::exchange(held_[slot], position) != position)
            fill_(position, direction, onlyLater_ ? position : 0, values);
        return values;
    }

    std::vector<float> values_;
    std::array<int, 2 * kKept> held_{};
    std::size_t stride_ = 0;
    bool symmetric_ = true;
    bool onlyLater_ = false;
    Fill fill_;
};

/// The sums of gains.hpp by position, in float, and the estimates of a row of moves that follow from them.
class Estimates {
public:
    DistanceRows distances;

    template <class Route>
    void describe(const Route& route) {
        size_ = route.size();
        slope_ = static_cast<float>(route.slope());
        for (auto* terms : {&weight_, &weighted_, &length_, &backLength_, &turn_, &changes_})
            terms->resize(size_ + 2 * kWidth);
        Cost total = 0;
        for (int at = 0; at <= size_; ++at) {
            const EdgeSums there = route.sumsBefore(at);
            const EdgeSums back = route.sumsBefore(at, Direction::backwards);
            const Cost edge = at < size_ ? route.edgeLength(at) : 0;
            weight_[at] = static_cast<float>(route.weight(at));
            weighted_[at] = static_cast<float>(route.weight(at) * edge);
            length_[at] = static_cast<float>(there.length);
            backLength_[at] = static_cast<float>(back.length);
            turn_[at] = static_cast<float>(back.moment + there.moment - route.weight(0) * there.length);
            total += edge;
        }
        // In a move that gains, no partial sum is more than a few times this product, and each of a dozen
        // roundings is off by 2^-24 of one.
        error_ = 0x1p-17F * weight_[0] * (static_cast<float>(total) + backLength_[size_]);
        ceiling_ = error_;
    }

    void ignoreWorseThan(Cost change) { ceiling_ = lesser(ceiling_, static_cast<float>(change) + error_); }

    /// Each of these three calls `price` for the moves of its row that may be the best, in rising order.
    template <class Price>
    void reversals(int first, Price price) {
        const float* fromBefore = distances.from(first - 1);
        const float* fromFirst = distances.from(first);
        const float shift = slope_ * static_cast<float>(first - 1);
        const float fixed = -turn_[first] - weighted_[first - 1];
        shortlist(first + 1, size_, price,
                  [=, entry = weight_[first - 1], base = backLength_[first], weight = weight_.data(),
                   weighted = weighted_.data(), back = backLength_.data(), turn = turn_.data()](int last) {
                      return entry * fromBefore[last] + weight[last] * fromFirst[last + 1] +
                             (weight[last] - shift) * (back[last] - base) +
                             (turn[last] - weighted[last] + fixed);
                  });
    }

    /// Leaves out the swap of two neighbours, whose edges overlap.
    template <class Price>
    void swaps(int first, Price price) {
        const float* fromBefore = distances.from(first - 1);
        const float* fromFirst = distances.from(first);
        const float* toFirst = distances.to(first);
        const float* toAfter = distances.to(first + 1);
        const float removed = weighted_[first - 1] + weighted_[first];
        shortlist(first + 2, size_, price,
                  [=, entry = weight_[first - 1], exit = weight_[first], weight = weight_.data(),
                   weighted = weighted_.data()](int second) {
                      return entry * fromBefore[second] + exit * toAfter[second] +
                             weight[second - 1] * toFirst[second - 1] +
                             weight[second] * fromFirst[second + 1] -
                             (weighted[second - 1] + weighted[second] + removed);
                  });
    }

    /// `bridge` is the distance across the hole that the segment leaves.
    template <class Price>
    void insertions(Segment segment, float bridge, Price price) {
        const int before = segment.first - 1;
        const float* toHead = distances.to(segment.first);
        const float* fromTail = distances.from(segment.last);
        const float shift = slope_ * static_cast<float>(segment.size());
        const float inside = length_[segment.last] - length_[segment.first];
        const float removed = weighted_[before] + weighted_[segment.last];
        const auto within = [&](int first, int end, float inShift, float outShift, const float* length,
                                float fixed) {
            shortlist(first, end, price, [=, weight = weight_.data(), weighted = weighted_.data()](int gap) {
                return (weight[gap] + inShift) * toHead[gap] + (weight[gap] - outShift) * fromTail[gap + 1] +
                       weight[gap] * inside + shift * length[gap] + (fixed - weighted[gap]);
            });
        };
        within(0, before, 0, shift, &length_[1],
               weight_[segment.last] * bridge - removed - shift * length_[before] - weight_[before] * inside);
        within(segment.last + 1, size_, shift, 0, length_.data(),
               weight_[before] * bridge - removed - shift * length_[segment.last + 1] -
                   weight_[segment.last] * inside);
    }

private:
    template <class Price, class Estimate>
    void shortlist(int first, int end, Price price, Estimate estimate) {
        float* const changes = changes_.data();
        // Whole vectors only: on a small route a scalar remainder would take longer than the rest.
        const int padded = first + (end - first + kWidth - 1) / kWidth * kWidth;
        float least = kNever;
#pragma omp simd reduction(min : least)
        for (int at = first; at < padded; ++at) {
            const float change = estimate(at) + (at < end ? 0 : kNever);
            changes[at] = change;
            least = change < least ? change : least;
        }
        if (least >= ceiling_) return;
        const float limit = lesser(least + 2 * error_, ceiling_);
        for (int at = first; at < end; ++at) {
            if (changes[at] <= limit) price(at);
        }
    }

    std::vector<float> weight_, weighted_, length_, backLength_, turn_, changes_;
    int size_ = 0;
    float slope_ = 0;
    float error_ = 0;
    float ceiling_ = 0;
};

template <class Metric>
DistanceRows::Fill fillFrom(const Metric& metric, const City* cities, int size) {
    return [=](int position, Direction direction, int first, float* row) {
        const City city = cities[position];
        if (direction == Direction::forwards) {
#pragma GCC unroll 8
            for (int at = first; at <= size; ++at) row[at] = static_cast<float>(metric(city, cities[at]));
        } else {
            for (int at = first; at <= size; ++at) row[at] = static_cast<float>(metric(cities[at], city));
        }
    };
}

/// With the sites in the route's order, a row's roots are taken a vector at a time.
DistanceRows::Fill fillFrom(const GridMetric& metric, const City* cities, int size) {
    thread_local std::vector<GridMetric::Site> sites;
    sites.resize(size + 1);
    for (int at = 0; at <= size; ++at) sites[at] = metric.sites[cities[at]];
    return [ordered = GridMetric{sites.data(), metric.halvesUp}, size](int position, Direction, int first,
                                                                       float* row) {
        vectorised([=] {
#pragma omp simd
            for (int at = first; at <= size; ++at) row[at] = static_cast<float>(ordered(position, at));
        });
    };
}

template <class Route>
Candidate bestInRow(Estimates& estimates, const Route& route, Neighbourhood neighbourhood, int first) {
    Candidate best;
    const auto consider = [&best](const Candidate& candidate) {
        if (candidate.change < best.change) best = candidate;
    };
    if (neighbourhood == Neighbourhood::swap) {
        if (first + 1 < route.size()) consider(priceSwap(route, first, first + 1));
        estimates.swaps(first, [&](int second) { consider(priceSwap(route, first, second)); });
    } else if (neighbourhood == Neighbourhood::twoOpt) {
        estimates.reversals(first, [&](int last) { consider(priceReversal(route, {first, last})); });
    } else if (const int last = first + relocatedCities(neighbourhood) - 1; last < route.size()) {
        const auto bridge = static_cast<float>(route.distance(route.city(first - 1), route.city(last + 1)));
        estimates.insertions({first, last}, bridge, [&](int gap) {
            consider(LiftedSegment(route, {first, last}).priceInsertion(gap, false));
        });
    }
    return best;
}

}  // namespace

void sweepWithVectors(const CostModel& model, std::byte* route, Neighbourhood neighbourhood, RowRange rows,
                      Wanted wanted, Candidate* bests) {
    thread_local Estimates ofThisThread;
    Estimates& estimates = ofThisThread;
    model.visit([&]<class Costs>(const Costs& costs) {
        const Route view(costs, route);
        estimates.describe(view);
        estimates.distances.reset(costs.size, Costs::kShape != Shape::directed,
                                  neighbourhood <= Neighbourhood::twoOpt,
                                  fillFrom(costs.distance, view.cities(), costs.size));
        vectorised([&] {
            for (int row = rows.first; row < rows.end; ++row) {
                bests[row] = bestInRow(estimates, view, neighbourhood, row + 1);
                if (wanted == Wanted::bestOfAll) estimates.ignoreWorseThan(bests[row].change);
            }
        });
    });
}

}  // namespace heuriscope
