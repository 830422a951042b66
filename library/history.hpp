#pragma once

#include "engine/core/search.hpp"
#include "engine/population/islands/evolution.hpp"
#include "engine/storage/runs/run_writer.hpp"

namespace heuriscope {

/// A library search's counts, curve and best individual, and the run file that it may be recorded in.
class History {
public:
    /// The spec has all but the instance.
    History(RunSpec spec, Evolution& evolution, Device& device);
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    /// Records the last moment.
    ~History();

    /// Takes in the first `rows` of the evolution's log, which took that long.
    void follow(int rows, double seconds);
    /// An individual that was evaluated outside any generation.
    void add(std::vector<double> keys, Cost cost);

    /// Throws InputError.
    void record(const std::string& path, const std::string& title);
    /// Writes a frame if the run is being recorded, and one is due or it has stopped.
    void recordFrame(std::optional<StopReason> reason = {});
    /// Few at first while recording, so that the quick early changes get frames too.
    [[nodiscard]] std::int64_t generationsUntilFrame() const;

    [[nodiscard]] const Snapshot& state() const { return state_; }
    [[nodiscard]] Cost bestCost() const { return bestCost_; }
    std::vector<double> bestKeys();

private:
    Evolution& evolution_;
    Device& device_;
    Snapshot state_;
    Cost bestCost_ = kInfiniteCost;
    Migrant bestAdded_{kInfiniteCost, {}, {}};
    bool hasFirstPopulation_ = false;
    std::optional<RunWriter> writer_;
    std::int64_t nextFrameAt_ = 0;
    Clock::time_point nextFrameBy_;
    int frames_ = 0;
};

}  // namespace heuriscope
