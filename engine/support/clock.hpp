#pragma once

#include <chrono>

namespace heuriscope {

using Clock = std::chrono::steady_clock;

inline double secondsBetween(Clock::time_point from, Clock::time_point to) {
    return std::chrono::duration<double>(to - from).count();
}

inline double secondsSince(Clock::time_point start) {
    return secondsBetween(start, Clock::now());
}

inline Clock::duration asDuration(double seconds) {
    return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace heuriscope
