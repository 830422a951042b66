// A route as random keys: one for each city but the depot, which are visited in the order of their keys.
#pragma once

#include <span>

#include "engine/core/cost.hpp"
#include "engine/problems/routing/instance.hpp"

namespace heuriscope {

/// A key's first 33 significant bits, then its index: sorting these is a stable sort of the keys.
using SortKey = std::uint64_t;
inline constexpr SortKey kIndexBits = (1 << 20) - 1;
static_assert(kMostCities <= kIndexBits);

/// `key` is from 0 to 1.
HS_PORTABLE SortKey sortKeyOf(double key, int index) {
    return (static_cast<SortKey>(costOfReal(key)) & ~kIndexBits) | static_cast<SortKey>(index);
}

HS_PORTABLE City cityOf(SortKey key) {
    return static_cast<City>(key & kIndexBits) + 1;
}

/// O(n) for keys that are spread evenly, and O(n log n) at worst. `spare` is working memory.
void sortKeys(std::vector<SortKey>& keys, std::vector<SortKey>& spare);

Tour decodeKeys(std::span<const double> keys);
/// Keys that decode to the tour.
std::vector<double> keysOf(const Tour& tour);

}  // namespace heuriscope
