// The cities that wait in each search's descent, which a checkpoint needs beside its routes.
#pragma once

#include <functional>

#include "engine/routing/pool/pool_view.hpp"
#include "engine/support/state_archive.hpp"

namespace heuriscope {

void saveQueues(Device& device, const PoolView& pool, StateArchive& archive);

/// Gives what writes a search's queue into its zeroed DescentMemory. Throws Damaged.
std::function<void(int, std::byte*)> savedQueues(const StateArchive& archive, const PoolView& pool);

/// Has every city wait, in a descent's zeroed memory.
void queueAll(std::byte* memory, int size);

}  // namespace heuriscope
