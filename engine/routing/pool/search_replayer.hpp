#pragma once

#include <functional>

#include "engine/routing/moves/host_model.hpp"
#include "engine/routing/pool/move_tracer.hpp"
#include "engine/routing/pool/pool_view.hpp"

namespace heuriscope {

/// Shows a search's moves without a counter in any kernel. It copies the search to the host and replays its
/// iterations there, which gives the very moves that the device makes. It costs nothing until it is asked.
class SearchReplayer {
public:
    /// The problem must outlive this.
    SearchReplayer(const RoutingProblem& problem, Device& device, const PoolView& pool)
        : problem_(problem), device_(device), pool_(pool) {}

    /// Tallies as many of the iterations since the last call as it has time for, and traces the next one.
    /// From iteration `aloneUntil` on, other searches may interfere with this one.
    ///
    /// `work` has a `pool`, a `range` and a `traceOnCpu(work, search, tracer)`. The rest is on the host.
    template <class Work>
    std::shared_ptr<const MoveReport> report(Work work, int search, std::int64_t iterationsDone,
                                             std::int64_t aloneUntil = kStillRunning) {
        const auto iterate = [&](const PoolView& copy, std::int64_t iteration, MoveTracer& tracer) {
            work.pool = copy;
            work.range = {iteration, 1, 0};
            traceOnCpu(work, search_, tracer);
        };
        if (!report_ || iterationsDone != copiedAt_) replay(iterate, search, iterationsDone, aloneUntil);
        return report_;
    }

    /// For when the next iteration is no longer what was traced.
    void forgetTrace() { report_.reset(); }

private:
    using Iterate = std::function<void(const PoolView&, std::int64_t iteration, MoveTracer&)>;

    void replay(const Iterate& iterate, int search, std::int64_t iterationsDone, std::int64_t aloneUntil);
    void catchUp(const Iterate& iterate, std::int64_t iterationsDone);
    [[nodiscard]] std::vector<std::byte> download(int search) const;
    [[nodiscard]] Trace traceNext(const Iterate& iterate);
    PoolView viewOf(std::vector<std::byte>& workspace);

    const RoutingProblem& problem_;
    Device& device_;
    PoolView pool_;
    std::optional<HostModel> host_;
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
