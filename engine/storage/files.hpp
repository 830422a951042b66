// Reading and writing whole files. Whatever writes throws InputError where another name would help, and
// std::system_error where the machine failed, as with a full disk.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace heuriscope {

inline constexpr std::size_t kLargestFile = std::size_t{1} << 30;

/// Throws InputError with the path and the cause. The file is an input from then on.
std::string readFile(const std::filesystem::path& path);
/// The same for a file that the program wrote, which does not become an input.
std::string readOwnFile(const std::filesystem::path& path);
/// No output may replace this file until inputs are forgotten.
void noteInput(const std::filesystem::path& path);
/// For a process that does unrelated jobs in turn, as a Python interpreter does.
void forgetInputs();

/// Replaces the file in one step, so that a failure leaves the old one whole. Refuses a read-only file.
void writeFile(const std::filesystem::path& path, std::string_view text);
/// The same for a file that the user names. It refuses an input too, under whatever path or link.
void writeOutput(const std::filesystem::path& path, std::string_view text);

/// Throws what writeOutput would, before a long run rather than after it. Leaves nothing behind.
void requireWritable(const std::filesystem::path& path);
// Parts of that check.
void requireNotInput(const std::filesystem::path& path);
void requireNotReadOnly(const std::filesystem::path& path);

/// With any folders above it.
void makeFolder(const std::filesystem::path& path);

/// The absolute path with every link followed, even to a file that does not exist yet.
std::filesystem::path resolvedPath(const std::filesystem::path& path);
/// Hard links count, and neither need exist.
bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other);

/// An empty file beside the target, with the target's mode and owner. It is removed unless it is committed.
class DraftFile {
public:
    explicit DraftFile(std::filesystem::path target);
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    ~DraftFile();

    [[nodiscard]] const std::filesystem::path& path() const { return draft_; }
    /// Syncs it to the disk, and then renames it to the target.
    void commit() const;

private:
    std::filesystem::path named_;  ///< For messages.
    std::filesystem::path target_;
    std::filesystem::path draft_;
};

}  // namespace heuriscope
