#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace heuriscope {

inline constexpr std::size_t kLargestFile = std::size_t{1} << 30;

/// Throws InputError with the path and the cause.
std::string readFile(const std::filesystem::path& path);

/// Replaces the file in one step, so that a failure leaves the old one whole. Throws InputError.
void writeFile(const std::filesystem::path& path, std::string_view text);

/// Throws what writeFile would, before a long run rather than after it. Leaves nothing behind.
void requireWritable(const std::filesystem::path& path);

}  // namespace heuriscope
