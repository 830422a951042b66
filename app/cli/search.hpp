#pragma once

#include "app/cli/commands.hpp"
#include "engine/session/session.hpp"

namespace heuriscope {

/// Runs to the end, with progress on stderr; Ctrl-C stops it. Then prints and saves what was found, and only
/// then throws whatever went wrong. Returns the exit status.
int runSession(const Session& session, const SearchOptions& options);

}  // namespace heuriscope
