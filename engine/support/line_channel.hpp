#pragma once

#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "engine/support/clock.hpp"

namespace heuriscope {

/// Lines of text to and from another process, over descriptors that it does not own. One thread may read
/// while any others write.
class LineChannel {
public:
    LineChannel(int input, int output) : input_(input), output_(output) {}
    static LineChannel standardStreams();

    /// None if no whole line comes in that time, or the input has ended. Throws InputError for one that is
    /// longer than any message.
    std::optional<std::string> read(double seconds);
    [[nodiscard]] bool hasEnded() const { return ended_ && buffer_.empty(); }
    /// Since anything came in, even part of a line.
    [[nodiscard]] double silentSeconds() const { return secondsSince(heard_); }

    /// Returns false, now and from then on, if the other side has gone or has taken nothing for `patience`.
    bool write(std::string line, double patience, const std::stop_token& cancel = {});

private:
    int input_;
    std::string buffer_;
    std::size_t searched_ = 0;  ///< This much of the buffer has no line break.
    bool ended_ = false;
    Clock::time_point heard_ = Clock::now();

    std::mutex writing_;
    int output_;
    bool broken_ = false;
};

}  // namespace heuriscope
