#pragma once

#include <functional>

#include "engine/routing/moves/host_model.hpp"
#include "engine/routing/pool/move_tracer.hpp"
#include "engine/routing/pool/pool_view.hpp"

namespace heuriscope {

/// Shows a search's moves without a counter in any kernel. It copies the search to the host and acts its
/// iterations out there, which gives the very moves that the device makes.
class SearchReplayer {
public:
    /// Does one iteration of `search` in the pool `stage`, whose model has a rule and is on the host.
    using Act = std::function<void(const PoolView& stage, int search, std::int64_t iteration, MoveTracer&)>;

    SearchReplayer(const RoutingProblem& problem, Device& device, const PoolView& pool, Act act);

    /// Tallies as many of the iterations since the last call as it has time for, and traces the next one.
    /// From iteration `aloneUntil` on, other searches may interfere with this one.
    std::shared_ptr<const MoveReport> report(int search, std::int64_t iterationsDone,
                                             std::int64_t aloneUntil);

    /// For when the next iteration is no longer what was traced.
    void forgetTrace() { report_.reset(); }

private:
    void catchUp(std::int64_t iterationsDone);
    [[nodiscard]] Trace traceNext();
    PoolView stageFor(std::vector<std::byte>& workspace);

    Device& device_;
    PoolView pool_;
    Act act_;
    HostModel host_;
    std::vector<SearchRecord> records_;
    LogEntry log_;
    std::vector<std::byte> copy_;  ///< The workspace of search `search_`, before iteration `copiedAt_`.
    int search_ = 0;
    std::int64_t copiedAt_ = 0;
    std::int64_t aloneUntil_ = 0;
    MoveTallies tallies_;
    std::shared_ptr<const MoveReport> report_;
};

}  // namespace heuriscope
