#pragma once

#include <thread>

#include "app/cli/commands.hpp"
#include "engine/run/engine.hpp"

namespace heuriscope {

/// Throws InputError unless the problem has a tour, and it can be saved there. An empty name passes.
void requireTourOut(const Problem& problem, const std::string& tourOut);

/// From now on, Ctrl-C and SIGTERM only make `wasInterrupted` true.
void catchInterrupts();
bool wasInterrupted();

/// Ctrl-C as a request to stop.
class InterruptToken {
public:
    InterruptToken();
    [[nodiscard]] std::stop_token get() const { return source_.get_token(); }

private:
    std::stop_source source_;
    std::jthread listener_;
};

void warnOfCollapse(const RoutingProblem& problem);

/// Runs to the end, with progress on stderr. Ctrl-C stops it.
EngineStatus search(const RunSpec& spec, const Problem& problem, const EngineOptions& options);

/// Prints and saves what was found, and only then throws whatever went wrong. Returns the exit status.
int conclude(const EngineStatus& status, const Problem& problem, const SearchOptions& options);

}  // namespace heuriscope
