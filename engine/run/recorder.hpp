#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "engine/run/recording_sink.hpp"
#include "engine/run/run.hpp"

namespace heuriscope {

/// Chooses the moments of a run to keep, and writes them on a thread of its own. Frames and checkpoints are
/// each spaced so that they take at most a hundredth of the time.
class Recorder {
public:
    Recorder(std::shared_ptr<RecordingSink> sink, const RunSpec& spec);

    /// Takes the run to the sink's resumePoint, if it has one. Throws InputError and Cancelled.
    void begin(Run& run, const std::stop_token& cancel);
    /// Short slices at first, so that the quick early changes get frames too.
    [[nodiscard]] std::int64_t longestSlice() const { return std::max<std::int64_t>(nextRung_ - seen_, 1); }
    /// After each slice.
    void follow(Run& run);
    /// Keeps this very moment, such as that of a pause.
    void mark(Run& run);
    /// Keeps the last moment and state, and waits until all is written. Null for a run that never began.
    void finish(Run* run);

    /// Why writing has stopped, if it has. What was written before stays whole.
    [[nodiscard]] std::optional<std::string> problem() const;

private:
    struct Entry {
        std::optional<Snapshot> frame = {};
        bool lasting = true;
        std::optional<StateArchive> checkpoint = {};
        std::int64_t iteration = 0;
        double secondsToTake = 0;
    };

    /// What the writer has learnt.
    struct Costs {
        double frameSeconds = 0;
        std::size_t frameBytes = 0;
        double checkpointSeconds = 0;
        double frameStretch = 1;
        double checkpointStretch = 1;
        bool busy = false;
    };

    [[nodiscard]] Costs costs() const;
    bool isLastChance(const Run& run);
    void takeEnd(Run& run);
    void takeFrame(Run& run, bool lasting);
    void takeCheckpoint(Run& run);
    void submit(Entry entry);
    void writeEntries(const std::stop_token& stop);
    void write(Entry& entry, Costs& learnt);

    std::shared_ptr<RecordingSink> sink_;
    double timeLimit_;
    bool begun_ = false;
    bool repeats_ = true;  ///< Whether going on from a checkpoint gives the same run.
    std::int64_t seen_ = 0;
    std::int64_t nextRung_ = 0;
    int frames_ = 0;
    int checkpoints_ = 0;
    Clock::time_point lastFrame_;
    Clock::time_point lastLasting_;
    double secondsAtCheckpoint_ = 0;
    std::int64_t checkpointedAt_ = 0;
    bool withinIteration_ = false;
    double secondsAtBoundary_ = 0;  ///< When the run was last between iterations.

    mutable std::mutex mutex_;  ///< Guards the three below.
    std::deque<Entry> queue_;
    Costs costs_;
    std::optional<std::string> failure_;
    std::condition_variable_any submitted_;
    std::jthread thread_;  // Last, so that it is joined before the rest is destroyed.
};

}  // namespace heuriscope
