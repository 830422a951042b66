// A block copies what estimates need of a route into shared memory; then each of its warps takes rows.
#pragma once

#include "engine/device/block_team.cuh"
#include "engine/routing/sweeps/estimates.hpp"

namespace heuriscope {

/// Distances by position. The cities are in shared memory, and the metric gives the rest.
template <class Metric, bool kSymmetric>
class StagedDistances {
public:
    using Staged = City;

    __device__ StagedDistances(const Metric& metric, const Staged* cities)
        : metric_(metric), cities_(cities) {}

    __device__ static Staged stage(const Metric&, City city) { return city; }
    __device__ auto from(int position) const { return Row<true>{metric_, cities_, cities_[position]}; }
    // A table's row is far quicker to read than its column.
    __device__ auto to(int position) const { return Row<kSymmetric>{metric_, cities_, cities_[position]}; }

private:
    template <bool kFromHere>
    struct Row {
        const Metric& metric;
        const City* cities;
        City here;

        __device__ float operator[](int at) const {
            return static_cast<float>(kFromHere ? metric(here, cities[at]) : metric(cities[at], here));
        }
    };

    const Metric& metric_;
    const Staged* cities_;
};

/// With the sites themselves in the route's order, neighbouring lanes read neighbouring words.
template <>
class StagedDistances<GridMetric, true> {
public:
    using Staged = GridMetric::Site;

    __device__ StagedDistances(const GridMetric& metric, const Staged* sites)
        : ordered_{sites, metric.halvesUp} {}

    __device__ static Staged stage(const GridMetric& metric, City city) { return metric.sites[city]; }
    __device__ auto from(int position) const { return Row{ordered_, ordered_.sites[position]}; }
    __device__ auto to(int position) const { return from(position); }

private:
    struct Row {
        GridMetric ordered;
        Staged here;

        __device__ float operator[](int at) const { return ordered.lowerBound(here, ordered.sites[at]); }
    };

    GridMetric ordered_;
};

/// Each lane evaluates its most promising move. Few others can then still beat the best of those.
class LaneShortlist {
public:
    __device__ explicit LaneShortlist(float error) : error_(error), ceiling_(error) {}

    template <class Estimate, class Evaluate>
    __device__ __forceinline__ void operator()(int first, int end, Estimate estimate, Evaluate evaluate) {
        float least = ceiling_;
        float second = ceiling_;
        int leastAt = 0;
        // With no evaluation in this loop, its loads overlap.
#pragma unroll 4
        for (int at = first + Warp::lane(); at < end; at += kWarpSize) {
            const float change = estimate(at);
            second = fminf(second, fmaxf(least, change));
            leastAt = change < least ? at : leastAt;
            least = fminf(least, change);
        }
        if (!__any_sync(~0U, least < ceiling_)) return;
        if (least < ceiling_) ceiling_ = fminf(ceiling_, static_cast<float>(evaluate(leastAt)) + error_);
        ceiling_ = Warp().min(ceiling_);
        if (second >= ceiling_) return;
        for (int at = first + Warp::lane(); at < end; at += kWarpSize) {
            if (at != leastAt && estimate(at) < ceiling_) evaluate(at);
        }
    }

private:
    float error_;
    float ceiling_;
};

template <class Costs>
struct WarpSweep {
    using Distances = StagedDistances<decltype(Costs::distance), Costs::kShape != Shape::directed>;
    using Staged = typename Distances::Staged;

    static std::size_t sharedBytes(int size) {
        return (size + 1) * sizeof(Staged) + Estimates::floatsFor(size) * sizeof(float);
    }

    /// Sets `bests[row]` for this warp's rows, which are `stride` apart. The whole block calls it.
    template <class Team>
    __device__ __forceinline__ static void run(Team team, const Costs& costs, std::byte* workspace,
                                               Neighbourhood neighbourhood, RowRange rows, int stride,
                                               Candidate* bests) {
        extern __shared__ __align__(16) std::byte shared[];
        const Route route(costs, workspace);
        auto* const staged = reinterpret_cast<Staged*>(shared);
        team.forEach(0, costs.size + 1,
                     [&](int at) { staged[at] = Distances::stage(costs.distance, route.city(at)); });
        const Estimates estimates(team, route, reinterpret_cast<float*>(staged + costs.size + 1));
        const Distances distances(costs.distance, staged);
        for (int row = rows.first; row < rows.end; row += stride) {
            LaneShortlist shortlist(estimates.error());
            Candidate best = estimates.bestInRow(route, neighbourhood, row + 1, distances, shortlist);
            if (__any_sync(~0U, best.improves())) best = Warp().min(best);
            if (Warp().isLeader()) bests[row] = best;
        }
    }
};

}  // namespace heuriscope
