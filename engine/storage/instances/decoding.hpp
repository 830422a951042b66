#pragma once

#include <string>

namespace heuriscope {

/// A file's bytes as UTF-8 with no byte-order mark, from gzip, UTF-16 or Windows-1252 if need be. Throws
/// InputError.
std::string decodeText(std::string bytes, const std::string& file);

}  // namespace heuriscope
