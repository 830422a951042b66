#pragma once

#include "app/cli/commands.hpp"
#include "engine/run/engine.hpp"

namespace heuriscope {

/// Throws InputError unless the problem has a tour, and it can be saved there. An empty name passes.
void requireTourOut(const Problem& problem, const std::string& tourOut);

/// Runs to the end, with progress on stderr. Ctrl-C stops it.
EngineStatus search(const RunSpec& spec, const Problem& problem, const EngineOptions& options);

/// Prints and saves what was found, and only then throws whatever went wrong. Returns the exit status.
int conclude(const EngineStatus& status, const Problem& problem, const SearchOptions& options);

}  // namespace heuriscope
