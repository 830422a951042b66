#pragma once

#include <filesystem>

namespace heuriscope {

/// The sole right to write a run file, among all processes. It is a lock on FILE-lock, which the system frees
/// however its holder ends.
class WriterLock {
public:
    /// Throws InputError if another has it, and as failToWrite if the folder cannot be written.
    explicit WriterLock(const std::filesystem::path& file);
    WriterLock(const WriterLock&) = delete;
    WriterLock& operator=(const WriterLock&) = delete;
    ~WriterLock();

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
};

}  // namespace heuriscope
