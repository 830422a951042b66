#pragma once

#include "engine/run/deployment.hpp"
#include "engine/run/snapshot.hpp"

namespace heuriscope {

class Cluster;

/// One search from set-up to its stop rule, on the caller's thread.
class Run {
public:
    /// Sets the search up, on this process's devices or else on the cluster's. Throws InputError, DeviceError
    /// or Cancelled.
    Run(RunSpec spec, Problem problem, const std::stop_token& cancel = {}, Cluster* cluster = nullptr);

    /// Searches for about 10 ms, or for `mostIterations` if that is sooner. Returns how many it did.
    /// After a DeviceError the snapshot still holds all that came before.
    int advance(std::int64_t mostIterations = std::numeric_limits<int>::max());

    /// Only then may the next two be called.
    [[nodiscard]] bool isBetweenIterations() const { return solver_->isBetweenIterations(); }
    /// Changes live parameters from the next iteration on, and logs those that differ as edits. Throws
    /// InputError, and then changes nothing.
    void tune(const ParameterValues& values);
    [[nodiscard]] Parcel checkpoint();
    [[nodiscard]] std::size_t checkpointBytes() const { return solver_->checkpointBytes(); }

    /// Takes a new run to a moment of an earlier one with the same spec: from a checkpoint no later, or else
    /// from the start, it does the iterations between again. Throws Damaged and Cancelled.
    void returnTo(const Snapshot& moment, const std::optional<Parcel>& checkpoint,
                  const std::stop_token& cancel = {});

    /// Adds time that the devices spent waiting for the pace.
    void countWait(double seconds);

    /// Gives snapshots a fresh sample of the population. That takes a copy, so it is done on request.
    void takePortrait() { state_.portrait = solver_->portrait(); }
    /// Likewise for one search's moves.
    void takeMoveReport();
    void followSwarm(bool follow) { solver_->followSwarm(follow); }

    void stop(StopReason reason);
    [[nodiscard]] bool ended() const { return state_.stopReason.has_value(); }
    [[nodiscard]] bool hasFailed() const { return state_.stopReason == StopReason::error; }
    [[nodiscard]] std::int64_t iterations() const { return state_.iterations; }
    [[nodiscard]] double seconds() const { return state_.seconds; }
    [[nodiscard]] Snapshot snapshot() const;

private:
    [[nodiscard]] int sliceLength(std::int64_t mostIterations) const;
    void extendCurve(const Slice& slice, double seconds);
    void rehearseEdits();
    void applyDueEdits();
    void forgetActivities();
    void resetUsage();
    void adopt(Slice slice);
    [[nodiscard]] std::optional<StopReason> ruleMet(bool solverFinished) const;

    Problem problem_;
    std::unique_ptr<Deployment> deployment_;
    Solver* solver_ = nullptr;
    Snapshot state_;
    std::optional<Cost> target_;
    Cost bestCost_ = 0;
    std::int64_t lastGainAt_ = 0;
    std::size_t editsApplied_ = 0;
    double iterationsPerSlice_ = 1;
};

}  // namespace heuriscope
