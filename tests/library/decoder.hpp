#pragma once

#include "engine/support/portable.hpp"
#include "heuriscope/brkga.hpp"

namespace heuriscope::test {

/// Counts the keys that are not in the third of the range that their index asks for. Ties are common.
struct Misplaced {
    static constexpr int kKeys = 37;

    HS_PORTABLE double operator()(const float* keys) const {
        int misplaced = 0;
        for (int key = 0; key < kKeys; ++key) misplaced += static_cast<int>(keys[key] * 3) == key % 3 ? 0 : 1;
        return misplaced;
    }
};

GpuDecoder misplacedOnGpu();

}  // namespace heuriscope::test
