#pragma once

#include "engine/support/state_archive.hpp"

namespace heuriscope {

/// A CBOR map from names to byte strings, compressed by Zstandard with a checksum.
Bytes packed(StateArchive archive);

/// Throws Damaged.
StateArchive unpacked(std::span<const std::uint8_t> bytes);

}  // namespace heuriscope
