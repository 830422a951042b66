#include "engine/routing/sweeps/vector_sweep.hpp"

#include <array>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "engine/device/solo_team.hpp"
#include "engine/routing/sweeps/estimates.hpp"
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
        stride_ = size + Estimates::kPadding;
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

/// Estimates a row a vector at a time, then lets through the moves that are within rounding of its least.
class VectorShortlist {
public:
    /// `changes` has room for a padded row.
    VectorShortlist(float error, float* changes) : changes_(changes), error_(error), ceiling_(error) {}

    void ignoreWorseThan(Cost change) { ceiling_ = lesser(ceiling_, static_cast<float>(change) + error_); }

    template <class Estimate, class Evaluate>
    void operator()(int first, int end, Estimate estimate, Evaluate evaluate) {
        float* const changes = changes_;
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
            if (changes[at] <= limit) evaluate(at);
        }
    }

private:
    float* changes_;
    float error_;
    float ceiling_;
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

}  // namespace

void sweepWithVectors(const CostModel& model, std::byte* route, Neighbourhood neighbourhood, RowRange rows,
                      Wanted wanted, Candidate* bests) {
    struct Scratch {
        std::vector<float> sums;
        std::vector<float> changes;
        DistanceRows distances;
    };
    thread_local Scratch ofThisThread;
    Scratch& scratch = ofThisThread;
    scratch.sums.resize(Estimates::floatsFor(model.size));
    scratch.changes.resize(model.size + Estimates::kPadding);
    model.visit([&](const auto& costs) {
        const Route view(costs, route);
        const Estimates estimates(SoloTeam{}, view, scratch.sums.data());
        VectorShortlist shortlist(estimates.error(), scratch.changes.data());
        scratch.distances.reset(costs.size, model.shape != Shape::directed,
                                neighbourhood <= Neighbourhood::twoOpt,
                                fillFrom(costs.distance, view.cities(), costs.size));
        vectorised([&] {
            for (int row = rows.first; row < rows.end; ++row) {
                bests[row] = estimates.bestInRow(view, neighbourhood, row + 1, scratch.distances, shortlist);
                if (wanted == Wanted::bestOfAll) shortlist.ignoreWorseThan(bests[row].change);
            }
        });
    });
}

}  // namespace heuriscope
