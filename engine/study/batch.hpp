// Carrying out many runs, for repeats and studies.
#pragma once

#include <functional>
#include <stop_token>

#include "engine/run/state/snapshot.hpp"

namespace heuriscope {

/// Wherever its devices are. Throws what the run does, and Cancelled.
Snapshot runToEnd(const RunSpec& spec, const Problem& problem, const std::stop_token& cancel);

/// How many runs like this one its GPU has room for at once. 1 unless it used one local GPU alone.
int roomOnGpu(const Snapshot& run, const Problem& problem);

/// Calls `task(0)` to `task(count - 1)`, at most `width` at once. After a failure or Cancelled no more begin,
/// and it is thrown again.
void sideBySide(int width, int count, const std::function<void(int)>& task);

/// Where the best cost changes, and the end.
std::vector<CurvePoint> gainsOf(const Curve& curve);

}  // namespace heuriscope
