#pragma once

#include "engine/storage/runs/run_file.hpp"
#include "engine/support/writer_lock.hpp"

namespace heuriscope {

/// Writes one run file, which is whole after every call, and after a failure or a kill in the middle of one.
/// Failures throw as those of Database do. Use it from one thread at a time.
class RunWriter {
public:
    struct Budget {
        // Past one of these two, every other frame or checkpoint is dropped.
        std::int64_t frameBytes = 32 << 20;
        std::int64_t checkpointBytes = 40 << 20;
        std::size_t partBytes = 256 << 20;  ///< Of a checkpoint in one row, since SQLite's hold 1 GB at most.
    };

    /// Takes the lock. One of the next three must follow.
    explicit RunWriter(std::filesystem::path path) : RunWriter(std::move(path), Budget{}) {}
    RunWriter(std::filesystem::path path, Budget budget);
    ~RunWriter();

    // These two refuse to replace a file that has anything in it.
    void create(const RunSpec& spec, const Problem& problem);
    /// As a copy of another, up to its frame at `iteration`.
    void fork(const std::filesystem::path& parent, std::int64_t iteration);
    void reopen();

    /// Adds a frame, and brings all else up to its moment. One that is not `lasting` gives way to the next.
    /// Returns its bytes.
    std::size_t write(const Snapshot& snapshot, bool lasting);
    /// One that takes over a third of the budget replaces the earlier ones.
    void write(std::int64_t iteration, StateArchive checkpoint);
    void write(const Repeat& repeat);
    /// Moves what was written from the write-ahead log to the file itself, and on to the disk.
    void sync();
    /// Deletes the file.
    void discard();

    // How many times each has been halved.
    [[nodiscard]] int frameThinnings() const { return frames_.thinnings; }
    [[nodiscard]] int checkpointThinnings() const { return checkpoints_.thinnings; }

private:
    struct BudgetedTable {
        const char* table;
        const char* size;  ///< Of a row, in SQL.
        std::int64_t budget;
        std::int64_t bytes = 0;
        int thinnings = 0;
    };

    template <class Fill>
    void build(Fill fill);
    void open();
    void writeSpec(const RunSpec& spec);
    void writeCurve(const Curve& curve);
    void writeDevices(const std::vector<DeviceUsage>& devices);
    void keepWithinBudget(BudgetedTable& budgeted);

    std::filesystem::path path_;
    WriterLock lock_;
    std::optional<Database> database_;
    BudgetedTable frames_;
    BudgetedTable checkpoints_;
    std::size_t partBytes_;
    std::optional<RunSpec> spec_;
    std::int64_t since_ = 0;
    std::int64_t curveEnd_ = 0;
    std::optional<std::int64_t> passing_;  ///< The frame that gives way to the next.
    std::int64_t lasting_ = -1;
};

/// Copies a run file as it stands, even while it is being recorded, in place of `to` unless that is an input.
void copyRunFile(const std::filesystem::path& from, const std::filesystem::path& to);

/// Throws what recording a new run there would. Leaves nothing behind.
void requireNewRunFile(const std::filesystem::path& path);

/// Throws InputError if the output is the run file, or one of the files that go with it. None need exist.
void requireApartFromRunFile(const std::filesystem::path& output, const std::filesystem::path& runFile);

/// With whatever a killed writer left beside it. Throws InputError if it is being recorded.
void deleteRunFile(const std::filesystem::path& path);

}  // namespace heuriscope
