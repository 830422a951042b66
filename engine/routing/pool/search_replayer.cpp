#include "engine/routing/pool/search_replayer.hpp"

#include <algorithm>

#include "engine/routing/moves/host_route.hpp"

namespace heuriscope {

void SearchReplayer::replay(const Iterate& iterate, int search, std::int64_t iterationsDone,
                            std::int64_t aloneUntil) {
    if (!host_) {
        // The grid has no code for directed costs.
        host_.emplace(problem_, canUse(MetricKind::table, problem_) ? MetricKind::table : MetricKind::rule);
        records_.resize(pool_.searches);
    }
    catchUp(iterate, iterationsDone);
    copy_ = download(search);
    search_ = search;
    copiedAt_ = iterationsDone;
    aloneUntil_ = aloneUntil;
    report_ = std::make_shared<const MoveReport>(MoveReport{traceNext(iterate), tallies_});
}

/// Its workspace, with the route laid out as TracedCosts need it.
std::vector<std::byte> SearchReplayer::download(int search) const {
    const int size = pool_.model.size;
    std::vector<std::byte> original =
        device_.download("copy a search", pool_.workspace(search), pool_.workspaceBytes);
    const City* cities = routeCities(original.data());
    std::vector<std::byte> copy = HostRoute(problem_, Tour(cities, cities + size), Shape::directed).bytes();
    std::copy_n(keptCities(original.data(), size), size, keptCities(copy.data(), size));
    copy.insert(copy.end(), original.data() + routeBytes(pool_.model.shape, size),
                original.data() + original.size());
    return copy;
}

void SearchReplayer::catchUp(const Iterate& iterate, std::int64_t iterationsDone) {
    constexpr double kMostSeconds = 0.002;
    const auto began = Clock::now();
    const PoolView view = viewOf(copy_);
    for (std::int64_t iteration = copiedAt_; iteration < std::min(iterationsDone, aloneUntil_); ++iteration) {
        MoveTracer tracer(tallies_);
        iterate(view, iteration, tracer);
        if (records_[search_].stoppedAt != kStillRunning || secondsSince(began) > kMostSeconds) return;
    }
}

Trace SearchReplayer::traceNext(const Iterate& iterate) {
    std::vector<std::byte> workspace = copy_;
    const PoolView view = viewOf(workspace);
    const City* start = routeCities(workspace.data());
    const City* kept = keptCities(workspace.data(), pool_.model.size);
    Trace trace{search_, copiedAt_ + 1, Tour(start, start + pool_.model.size),
                Tour(kept, kept + pool_.model.size), view.state(workspace.data())->cost};
    MoveTallies notYet;
    MoveTracer tracer(notYet);
    iterate(view, copiedAt_, tracer);
    tallies_.triesAreSweeps = notYet.triesAreSweeps;
    trace.steps = tracer.steps();
    return trace;
}

/// With strides of 0 the search keeps its number, and so its random numbers. No route beats its record, so
/// none is saved.
PoolView SearchReplayer::viewOf(std::vector<std::byte>& workspace) {
    records_[search_] = {std::numeric_limits<Cost>::min()};
    CostModel model = host_->model();
    model.shape = Shape::directed;
    return {.model = model,
            .searches = pool_.searches,
            .workspaces = workspace.data(),
            .records = records_.data(),
            .log = &log_};
}

}  // namespace heuriscope
