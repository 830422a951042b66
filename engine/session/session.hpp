#pragma once

#include "engine/storage/runs/recording.hpp"

namespace heuriscope {

/// What may differ when a recorded run goes on.
struct RunChanges {
    std::optional<StopRules> stop = {};  ///< They replace the recorded ones, and count from the run's start.
    std::string devices = {};            ///< Empty for the recorded ones if they are here, or else auto.
    ParameterValues parameters = {};     ///< Live ones, from that moment on.
};

/// A run that is ready to start: its specification, its problem and its file. The terminal and the window
/// start, resume and fork through it. All that make one throw InputError.
class Session {
public:
    Session(RunSpec spec, Problem problem, std::optional<Recording> recording = {});

    /// Reads the instance, and gives a run with no stop rule the default one.
    static Session load(RunSpec spec, const std::filesystem::path& record = {});
    /// Goes on from a run file's last frame.
    static Session resume(const std::filesystem::path& file, RunChanges changes);
    /// Resumes or forks, as the recording says, from a moment that has been read already.
    static Session goOn(Recording recording, Problem problem, const Snapshot& moment,
                        const RunChanges& changes);

    [[nodiscard]] const RunSpec& spec() const { return spec_; }
    [[nodiscard]] const Problem& problem() const { return problem_; }
    [[nodiscard]] const std::optional<Recording>& recording() const { return recording_; }
    /// Where a run that goes on has met its stop rule already: its last moment, with the reason.
    [[nodiscard]] const std::optional<Snapshot>& finished() const { return finished_; }

    /// In a thread, or on the remote engine that the devices name. Failures show in the engine's status.
    [[nodiscard]] std::unique_ptr<Engine> start(EngineOptions options = {}, bool mustRecord = true) const;

private:
    RunSpec spec_;
    Problem problem_;
    std::optional<Recording> recording_;
    std::optional<Snapshot> finished_;
};

}  // namespace heuriscope
