// The tables `instance` and `cities`.
#pragma once

#include "engine/problems/routing/instance.hpp"
#include "engine/storage/database.hpp"

namespace heuriscope {

void storeInstance(const Database& database, const Instance& instance);

/// Null for a function. Throws Damaged.
std::shared_ptr<const Instance> storedInstance(const Database& database);

}  // namespace heuriscope
