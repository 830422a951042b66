// What std::filesystem lacks.
#pragma once

#include <filesystem>

namespace heuriscope {

/// errno.
std::error_code lastSystemError();

/// Whether the cause lies with the machine, as a full disk does, and not with the name that was given.
bool isMachineFailure(std::error_code cause);
/// Throws std::system_error for such a cause, and InputError for any other.
[[noreturn]] void failToWrite(const std::filesystem::path& path, std::error_code cause,
                              std::string_view action = "write it");

/// Whether it is a file that we may not write, or that its mode protects, which root could override.
bool isReadOnly(const std::filesystem::path& path);

/// Makes a new, empty file. If `model` exists, it gets that file's mode, and its owner as far as we may.
std::error_code createFileLike(const std::filesystem::path& path, const std::filesystem::path& model);

/// Of a file or a folder.
std::error_code syncToDisk(const std::filesystem::path& path);

}  // namespace heuriscope
