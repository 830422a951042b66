#include "engine/routing/pool/search_replayer.hpp"

#include <algorithm>

namespace heuriscope {

SearchReplayer::SearchReplayer(const RoutingProblem& problem, Device& device, const PoolView& pool, Act act)
    : device_(device), pool_(pool), act_(std::move(act)), host_(problem), records_(pool.searches) {}

std::shared_ptr<const MoveReport> SearchReplayer::report(int search, std::int64_t iterationsDone,
                                                         std::int64_t aloneUntil) {
    if (report_ && iterationsDone == copiedAt_) return report_;
    catchUp(iterationsDone);
    copy_ = device_.download("copy a search", pool_.workspace(search), pool_.workspaceBytes);
    search_ = search;
    copiedAt_ = iterationsDone;
    aloneUntil_ = aloneUntil;
    report_ = std::make_shared<const MoveReport>(MoveReport{traceNext(), tallies_});
    return report_;
}

void SearchReplayer::catchUp(std::int64_t iterationsDone) {
    constexpr double kMostSeconds = 0.002;
    const auto began = Clock::now();
    const PoolView stage = stageFor(copy_);
    for (std::int64_t iteration = copiedAt_; iteration < std::min(iterationsDone, aloneUntil_); ++iteration) {
        MoveTracer tracer(tallies_);
        act_(stage, search_, iteration, tracer);
        if (records_[search_].stoppedAt != kStillRunning || secondsSince(began) > kMostSeconds) return;
    }
}

Trace SearchReplayer::traceNext() {
    std::vector<std::byte> workspace = copy_;
    const PoolView stage = stageFor(workspace);
    const City* start = routeCities(workspace.data());
    const City* kept = keptCities(workspace.data(), pool_.model.size);
    Trace trace{search_, copiedAt_ + 1, Tour(start, start + pool_.model.size),
                Tour(kept, kept + pool_.model.size), stage.state(workspace.data())->cost};
    MoveTallies notYet;
    MoveTracer tracer(notYet);
    act_(stage, search_, copiedAt_, tracer);
    tallies_.triesAreSweeps = notYet.triesAreSweeps;
    trace.steps = tracer.steps();
    return trace;
}

/// With strides of 0 the search keeps its number, and so its random numbers. No route beats its record, so
/// none is saved.
PoolView SearchReplayer::stageFor(std::vector<std::byte>& workspace) {
    records_[search_] = {std::numeric_limits<Cost>::min()};
    return {.model = host_.model(),
            .searches = pool_.searches,
            .workspaces = workspace.data(),
            .records = records_.data(),
            .log = &log_};
}

}  // namespace heuriscope
