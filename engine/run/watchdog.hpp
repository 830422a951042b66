#pragma once

#include <atomic>
#include <optional>
#include <thread>

#include "engine/support/clock.hpp"

namespace heuriscope {

/// Cancels work that cannot wait for the end of a slice: a long set-up, or one long evaluation.
class Watchdog {
public:
    /// Without a request to pass on or a time limit to keep, it needs no thread.
    Watchdog(std::stop_token user, bool keepsTime);

    /// What the search is to heed. Once it is requested the run must end.
    [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
    [[nodiscard]] bool hasFired() const { return source_.stop_requested(); }

    /// Work begins that may take this long. After that, as after the user's request, a short slice is still
    /// left time to finish.
    void allow(double seconds);
    void rest() { deadline_ = kNever; }

private:
    static constexpr Clock::time_point kNever = Clock::time_point::max();

    void keepWatch(const std::stop_token& done);

    std::stop_token user_;
    std::stop_source source_;
    std::atomic<Clock::time_point> deadline_ = kNever;
    std::jthread thread_;  // Last, so that it is joined before the rest is destroyed.
};

}  // namespace heuriscope
