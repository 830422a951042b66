// Carries out many runs, for repeats and studies.
#pragma once

#include <functional>
#include <mutex>
#include <span>
#include <stop_token>

#include "engine/run/state/snapshot.hpp"

namespace heuriscope {

struct PlannedRun {
    RunSpec spec;
    Problem problem;
    bool alone = false;  ///< Its result depends on its speed, so nothing may run beside it.
};

struct FinishedRun {
    std::size_t index = 0;  ///< Among those planned.
    Snapshot snapshot = {};
    int beside = 1;            ///< How many ran at once.
    std::string refusal = {};  ///< Why it could not run.
};

using TakeRuns = std::function<void(std::span<const FinishedRun>)>;

/// How many runs like this one its GPU has room for at once. 1 unless it used one local GPU alone.
int roomOnGpu(const Snapshot& run, const Problem& problem);

/// Does those that can share a GPU's launches, each on the one local device that it names. Their curves have
/// only the gains and the end. Returns the indices of the others, in order. Throws DeviceError and Cancelled.
std::vector<std::size_t> runInBatches(std::span<const PlannedRun> planned, const TakeRuns& take,
                                      const std::stop_token& cancel);

/// Runs go side by side where they may: on a GPU in batches or on a stream each, on the CPU on a core each.
class RunScheduler {
public:
    /// At most `width` go at once, batches aside. Without it, the first few go alone, to learn how many fit.
    RunScheduler(Backend backend, std::optional<int> width, std::stop_token cancel)
        : backend_(backend), width_(width), cancel_(std::move(cancel)) {}

    /// `take` gets each run or batch as it ends, never from two threads at once. After a failure other than a
    /// refusal, or Cancelled, no more begin, and it is thrown again.
    void run(std::span<const PlannedRun> planned, const TakeRuns& take);

private:
    void runOne(std::size_t index, const PlannedRun& planned, int beside, const TakeRuns& take);

    Backend backend_;
    std::optional<int> width_;
    std::stop_token cancel_;
    std::mutex mutex_;
    int runsSeen_ = 0;
    int leastRoom_ = std::numeric_limits<int>::max();
};

}  // namespace heuriscope
