#pragma once

#include "engine/run/state/snapshot.hpp"

namespace heuriscope {

/// A shell command that repeats the run, edits and all, as far as this snapshot. It names `runFile` for what
/// has no file of its own: cities that were drawn or have changed, and a tour to start from.
std::string commandFor(const Snapshot& run, const Problem& problem, const std::string& runFile);

}  // namespace heuriscope
