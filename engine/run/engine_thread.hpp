#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "engine/run/recording/recorder.hpp"

namespace heuriscope {

enum class Phase { preparing, running, paused, ended };

struct Failure {
    std::string message;
    bool badInput = false;

    /// Throws it again, on the caller's thread.
    [[noreturn]] void raise() const {
        if (badInput) throw InputError(message);
        throw DeviceError(message);
    }
};

struct EngineStatus {
    Phase phase = Phase::preparing;
    std::shared_ptr<const Snapshot> snapshot;  ///< Null until set-up is done. A failure keeps the last.
    std::optional<Failure> failure;
    /// All that has gone wrong without ending the search: changes that were refused, or the recording.
    std::vector<std::string> warnings = {};
    bool isRecorded = false;
};

/// Iterations a second. None means flat out.
using Pace = std::optional<double>;

struct EngineOptions {
    bool startPaused = false;
    Pace pace = {};
    bool portraits = false;  ///< Whether snapshots get a sample of the population.
    Interest interest = {};
    std::optional<Recording> recording = {};
    bool mustRecord = true;  ///< Otherwise a fresh recording that cannot be made is only a warning.
};

/// Carries out one run on a thread of its own. Commands return at once and take effect between slices.
class EngineThread {
public:
    EngineThread(RunSpec spec, Problem problem, const EngineOptions& options = {});
    EngineThread(const EngineThread&) = delete;
    EngineThread& operator=(const EngineThread&) = delete;
    /// Stops the run and waits for the slice in hand.
    ~EngineThread() = default;

    void pause();
    void resume();
    /// Does one more iteration, and pauses.
    void step();
    void stop();
    void setPace(Pace pace);
    void setInterest(Interest interest);
    /// Changes live parameters, from the next iteration that begins.
    void tune(const ParameterValues& values);

    [[nodiscard]] EngineStatus status() const;
    /// Returns whether the run has ended.
    bool waitForEnd(std::chrono::milliseconds timeout) const;

private:
    struct Commands {
        bool paused = false;
        std::int64_t steps = 0;
        Pace pace;
        Interest interest;
        ParameterValues tuning = {};

        bool operator==(const Commands&) const = default;
    };

    void work(const std::stop_token& stop, RunSpec spec, Problem problem);
    void openRecording(const RunSpec& spec, const Problem& problem);
    void drive(const std::stop_token& stop, Run& run);
    int advance(Run& run, std::int64_t mostIterations);
    void applyTuning(Run& run);
    void warn(const std::string& message);
    template <class Change>
    void command(Change change);
    [[nodiscard]] Commands commands() const;
    void sleep(const std::stop_token& stop, const Commands& known, Clock::time_point until);
    void show(Phase phase, Run& run);
    void publish(Phase phase, const Run* run, std::optional<Failure> failure = {});

    EngineOptions options_;
    std::optional<Recorder> recorder_;
    Clock::time_point nextMoveReport_;
    mutable std::mutex mutex_;
    mutable std::condition_variable_any changed_;
    Commands commands_;
    EngineStatus status_;
    std::jthread thread_;  // Last, so that it is joined before the rest is destroyed.
};

}  // namespace heuriscope
