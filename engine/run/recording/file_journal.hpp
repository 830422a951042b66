#pragma once

#include "engine/run/recording/journal.hpp"
#include "engine/run/recording/run_writer.hpp"

namespace heuriscope {

/// A run file on this computer.
class FileJournal final : public Journal {
public:
    /// Opens the file.
    FileJournal(const Recording& recording, const RunSpec& spec, const Problem& problem);

    std::optional<Bookmark> bookmark() override;
    std::size_t write(const Snapshot& frame, bool lasting) override;
    void write(std::int64_t iteration, Parcel checkpoint) override;
    void close() override;
    [[nodiscard]] Thinnings thinnings() const override;
    [[nodiscard]] std::size_t longestQueue() const override { return 64; }

private:
    Recording recording_;
    Problem problem_;
    std::optional<RunWriter> writer_;
    bool written_ = false;
    Clock::time_point synced_ = Clock::now();
};

}  // namespace heuriscope
