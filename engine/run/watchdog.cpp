#include "engine/run/watchdog.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace heuriscope {

Watchdog::Watchdog(std::stop_token user, bool keepsTime) : user_(std::move(user)) {
    if (keepsTime || user_.stop_possible())
        thread_ = std::jthread([this](const std::stop_token& done) { keepWatch(done); });
}

void Watchdog::allow(double seconds) {
    constexpr double kLongest = 1e9;  // The clock counts nanoseconds in 64 bits.
    deadline_ = Clock::now() + asDuration(std::min(seconds, kLongest));
}

void Watchdog::keepWatch(const std::stop_token& done) {
    constexpr std::chrono::milliseconds kGrace(200);
    std::mutex mutex;
    std::condition_variable_any never;
    Clock::time_point requested = kNever;
    for (std::unique_lock lock(mutex); !done.stop_requested();) {
        never.wait_for(lock, done, kGrace / 4, [] { return false; });
        const auto now = Clock::now();
        if (user_.stop_requested()) requested = std::min(requested, now);
        if (now - kGrace > std::min(requested, deadline_.load())) source_.request_stop();
    }
}

}  // namespace heuriscope
