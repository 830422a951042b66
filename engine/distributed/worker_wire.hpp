// Workers' requests and replies as bytes, between processes of one and the same program.
#pragma once

#include "engine/run/devices/worker.hpp"

namespace heuriscope {

/// Each name and part after its length. The run files' CBOR is read byte by byte, too slowly for a GPU's
/// curves.
Bytes flattened(const StateArchive& archive);
/// Throws Damaged.
StateArchive unflattened(std::span<const std::uint8_t> bytes);

StateArchive toArchive(WorkerRequest request);
WorkerRequest requestIn(const StateArchive& archive);

StateArchive toArchive(WorkerReply reply);
/// Its times are counted from `sent`, when its request left.
WorkerReply replyIn(const StateArchive& archive, const Problem& problem, Clock::time_point sent);

}  // namespace heuriscope
