#pragma once

#include "engine/algorithms/routing/pool_view.hpp"
#include "engine/algorithms/solver.hpp"

namespace heuriscope {

/// The host's side of a PoolView: it sets the searches up and turns their logs into slices.
class SearchPool {
public:
    struct Plan {
        int searches = 1;
        std::size_t extraBytes = 0;  ///< For the algorithm's own use in each workspace; zeroed.
        std::optional<Cost> target = {};
    };

    SearchPool(Device& device, const CostModel& model, const Plan& plan);

    /// Gives the searches their first routes. With fewer tours than searches, they take turns.
    void start(const std::vector<Tour>& tours);

    [[nodiscard]] const PoolView& view() const { return view_; }
    [[nodiscard]] std::int64_t iterationsDone() const { return iterationsDone_; }
    /// As many of `wanted` iterations as one slice's log holds.
    [[nodiscard]] int fitToLog(int wanted) const { return std::min(wanted, view_.logRows); }

    /// Reports the `iterations` that were logged since the last call.
    Slice collect(int iterations);

private:
    Device& device_;
    PoolView view_;
    IterationStats* stats_;
    SearchRecord* overall_;
    City* tours_;
    std::int64_t iterationsDone_ = 0;
};

}  // namespace heuriscope
