// What the window's views show of a moment, beyond its figures and its best solution.
#pragma once

#include "engine/run/state/snapshot.hpp"
#include "engine/support/state_archive.hpp"

namespace heuriscope {

StateArchive viewsOf(const Snapshot& snapshot);

/// Checks a best solution that came from outside, and evaluates it. Throws Damaged.
void adoptSolution(const Problem& problem, Snapshot& snapshot);

/// Throws Damaged.
void restoreViews(const StateArchive& views, const Problem& problem, Snapshot& snapshot);

/// Throws Damaged and Json::exception.
Probes probesIn(const ProbeRecord& record, const Problem& problem);

}  // namespace heuriscope
