#pragma once

#include "engine/algorithms/routing/move.hpp"
#include "engine/device/random.hpp"

namespace heuriscope {

/// A double bridge anywhere in a route of `size` cities, with segments of `shortest` to `longest`.
/// Two of the longest must fit beside the depot.
HS_PORTABLE Splice randomDoubleBridge(RandomStream& random, int size, int shortest, int longest) {
    const int frontSize = random.between(shortest, longest);
    const int backSize = random.between(shortest, longest);
    const int slack = size - 1 - frontSize - backSize;
    const int one = random.between(0, slack);
    const int other = random.between(0, slack);
    const int frontFirst = 1 + (one < other ? one : other);
    const int backFirst = 1 + frontSize + (one < other ? other : one);
    return {{frontFirst, frontFirst + frontSize - 1}, {backFirst, backFirst + backSize - 1}};
}

}  // namespace heuriscope
