// Islands' orders and answers as bytes, between processes of one and the same program.
#pragma once

#include "engine/run/islands/island.hpp"

namespace heuriscope {

/// Each name and part after its length. The run files' CBOR is read byte by byte, too slowly for a GPU's
/// curves.
Bytes flattened(const Parcel& parcel);
/// Throws Damaged.
Parcel unflattened(std::span<const std::uint8_t> bytes);

Parcel toParcel(Order order);
Order orderIn(const Parcel& parcel);

/// Without moves and swarm.
Parcel toParcel(Answer answer);
/// Its times are counted from `sent`, when its order left.
Answer answerIn(const Parcel& parcel, const Problem& problem, Clock::time_point sent);

}  // namespace heuriscope
