#pragma once

#include "engine/support/state_archive.hpp"

namespace heuriscope {

/// As RFC 4648, with padding.
std::string toBase64(std::span<const std::uint8_t> bytes);
/// Throws Damaged.
Bytes fromBase64(std::string_view text);

}  // namespace heuriscope
