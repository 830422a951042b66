#pragma once

#include "engine/support/parcel.hpp"

namespace heuriscope {

/// A CBOR map from names to byte strings, compressed by Zstandard with a checksum.
Bytes packed(Parcel parcel);

/// Throws Damaged.
Parcel unpacked(std::span<const std::uint8_t> bytes);

}  // namespace heuriscope
