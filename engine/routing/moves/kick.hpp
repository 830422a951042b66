#pragma once

#include "engine/device/random.hpp"
#include "engine/routing/moves/move.hpp"

namespace heuriscope {

/// A double bridge anywhere in a route of `size` cities, with segments of `shortest` to `longest`.
/// Two of the longest must fit beside the depot. At most `apart` cities lie between them.
HS_PORTABLE Splice randomDoubleBridge(RandomStream& random, int size, int shortest, int longest,
                                      int apart = kMostCities) {
    const int frontSize = random.between(shortest, longest);
    const int backSize = random.between(shortest, longest);
    const int slack = size - 1 - frontSize - backSize;
    const bool near = apart < slack;
    const int one = random.between(0, near ? apart : slack);
    const int other = random.between(0, near ? slack - one : slack);
    const int skipped = near ? other : (one < other ? one : other);
    const int between = near ? one : one + other - 2 * skipped;
    const int frontFirst = 1 + skipped;
    const int backFirst = frontFirst + frontSize + between;
    return {{frontFirst, frontFirst + frontSize - 1}, {backFirst, backFirst + backSize - 1}};
}

}  // namespace heuriscope
