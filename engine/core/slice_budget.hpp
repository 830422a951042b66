#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace heuriscope {

/// Short enough to answer a command at once, and never to trip a display's watchdog.
inline constexpr double kSliceSeconds = 0.010;

/// Learns how many iterations fit into a slice.
class SliceBudget {
public:
    explicit SliceBudget(double seconds = kSliceSeconds) : seconds_(seconds) {}

    /// At least 1, unless no time is left.
    [[nodiscard]] std::int64_t iterations(double secondsLeft = HUGE_VAL) const {
        return static_cast<std::int64_t>(std::ceil(iterations_ * std::min(1.0, secondsLeft / seconds_)));
    }

    /// Growing at most twofold guards against a slice that was quick by luck.
    void observe(std::int64_t done, double seconds) {
        const auto count = static_cast<double>(done);
        iterations_ = done > 0 ? std::clamp(count * seconds_ / seconds, 1.0, 2 * count) : 1;
    }

private:
    double seconds_;
    double iterations_ = 1;
};

}  // namespace heuriscope
