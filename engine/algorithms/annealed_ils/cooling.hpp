#pragma once

#include <cstdint>

#include "engine/support/portable.hpp"

namespace heuriscope {

/// The share of the starting temperature at each iteration. A cycle holds it for a while, then lowers
/// it linearly to zero. Each reheat starts a cycle twice as long as the last.
struct Cooling {
    /// While the temperature holds, the cycle's length does not matter yet, so a timed run can still
    /// measure its speed and choose it.
    static constexpr float kHeldShare = 0.15F;

    std::int64_t firstCycle = 1;
    int reheats = 0;

    [[nodiscard]] HS_PORTABLE float heat(std::int64_t iteration) const {
        std::int64_t cycle = firstCycle;
        for (int reheat = 0; reheat < reheats && iteration >= cycle; ++reheat) {
            iteration -= cycle;
            cycle *= 2;
        }
        if (iteration >= cycle) return 0;
        const float heat =
            static_cast<float>(cycle - iteration) / (static_cast<float>(cycle) * (1 - kHeldShare));
        return heat < 1 ? heat : 1;
    }
};

}  // namespace heuriscope
