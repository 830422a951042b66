#pragma once

#include "app/cli/commands.hpp"
#include "engine/run/engine.hpp"

namespace heuriscope {

/// Throws unless the problem has a tour, and saving it there loses no other file. An empty name passes.
void requireTourOut(const Problem& problem, const SearchOptions& options);

/// Runs to the end, with progress on stderr. Ctrl-C, a hang-up or a closed pipe stops it.
EngineStatus search(const RunSpec& spec, const Problem& problem, const EngineOptions& options);

/// Prints and saves what was found, and only then throws whatever went wrong. Returns the exit status.
int conclude(const EngineStatus& status, const Problem& problem, const SearchOptions& options);

}  // namespace heuriscope
