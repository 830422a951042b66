#pragma once

#include <functional>

#include "engine/core/search.hpp"
#include "engine/routing/pool/pool_view.hpp"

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

    /// Gives the searches their first routes. One for all, or one each.
    void start(const std::vector<Tour>& tours);

    /// Replaces the searches' routes and records, with one for all or one each, once `iterations` are done.
    void reload(const std::vector<Tour>& tours, std::int64_t iterations);

    /// The running search with the highest cost goes on from this route. `fillExtras` gets them zeroed.
    void replaceWorst(const RoutingProblem& problem, const Tour& tour,
                      const std::function<void(std::byte*)>& fillExtras);

    // Each search's best so far.
    [[nodiscard]] std::vector<Cost> bestCosts() const;
    [[nodiscard]] std::vector<Tour> bestRoutes() const;

    [[nodiscard]] const PoolView& view() const { return view_; }
    [[nodiscard]] std::int64_t iterationsDone() const { return iterationsDone_; }
    /// As many of `wanted` iterations as one slice's log holds.
    [[nodiscard]] int fitToLog(int wanted) const { return std::min(wanted, view_.logRows); }

    /// The search whose route slices give as the current one.
    [[nodiscard]] int firstRunning() const;

    /// Reports the `iterations` that were logged since the last call.
    Slice collect(int iterations);

    // As a Search's, without the workspaces' extras. `fillExtras(search, zeroed)` is called from many
    // threads.
    [[nodiscard]] std::size_t checkpointBytes() const;
    void save(StateArchive& archive) const;
    void restore(const RoutingProblem& problem, const StateArchive& archive, std::int64_t iterations,
                 const std::function<void(int, std::byte*)>& fillExtras);

private:
    [[nodiscard]] std::vector<City> joinedBestRoutes() const;
    [[nodiscard]] std::vector<SearchRecord> records() const;

    Device& device_;
    PoolView view_;
    IterationStats* stats_;
    SearchRecord* overall_;
    City* tours_;
    std::int64_t iterationsDone_ = 0;
};

}  // namespace heuriscope
