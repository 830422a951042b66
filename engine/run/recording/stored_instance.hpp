// The tables `instance` and `cities`.
#pragma once

#include "engine/problem/instance.hpp"
#include "engine/run/recording/database.hpp"

namespace heuriscope {

void storeInstance(const Database& database, const Instance& instance);

/// Null for a function. Throws Damaged.
std::shared_ptr<const Instance> storedInstance(const Database& database);

}  // namespace heuriscope
