// Finds the runs that can share a GPU's launches, and carries them out.
#pragma once

#include <functional>
#include <span>
#include <stop_token>

#include "engine/run/state/snapshot.hpp"

namespace heuriscope {

struct PlannedRun {
    RunSpec spec;
    Problem problem;
};

struct FinishedRun {
    std::size_t index = 0;  ///< Among those planned.
    Snapshot snapshot;      ///< Its curve has only the gains and the end.
};

/// Does those that can go in cohorts, each on the one local device that it names, and gives `take` each
/// cohort as it ends. Returns the indices of the others, in order. Throws DeviceError and Cancelled.
std::vector<std::size_t> runInCohorts(std::span<const PlannedRun> planned,
                                      const std::function<void(std::span<const FinishedRun>)>& take,
                                      const std::stop_token& cancel);

}  // namespace heuriscope
