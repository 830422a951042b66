#pragma once

#include "engine/run/recorder.hpp"
#include "engine/storage/runs/recording.hpp"
#include "engine/storage/runs/run_writer.hpp"

namespace heuriscope::test {

/// Runs to the end on an engine thread. Throws what the run does.
Snapshot record(const RunSpec& spec, const Problem& problem, const Recording& recording);

/// A file as a kill leaves it: frames at the start and at both iterations, and a checkpoint at the first.
/// A recorder would take a second to get that far.
void recordWithCheckpoint(const std::filesystem::path& path, const RunSpec& spec, const Problem& problem,
                          std::int64_t checkpointAt, std::int64_t killedAt);

}  // namespace heuriscope::test
