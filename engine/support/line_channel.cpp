#include "engine/support/line_channel.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>

#include "engine/support/errors.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

/// A checkpoint of any size is one line, and parsing it makes a few copies.
std::size_t longestLine() {
    static const std::size_t bytes = std::max<std::size_t>(1 << 30, physicalMemoryBytes() / 4);
    return bytes;
}

bool becomesReady(int descriptor, short event, double seconds) {
    pollfd watched{descriptor, event, 0};
    return poll(&watched, 1, static_cast<int>(std::max(seconds, 0.0) * 1000)) > 0;
}

bool mayTryAgain() {
    return errno == EINTR || errno == EAGAIN;
}

/// Without blocking, on a descriptor that is ready.
ssize_t writeSome(int descriptor, std::string_view text) {
    const ssize_t sent = send(descriptor, text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0 || errno != ENOTSOCK) return sent;
    return ::write(descriptor, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF));
}

}  // namespace

LineChannel LineChannel::standardStreams() {
    std::signal(SIGPIPE, SIG_IGN);
    return {STDIN_FILENO, STDOUT_FILENO};
}

std::optional<std::string> LineChannel::read(double seconds) {
    for (const auto began = Clock::now();;) {
        if (const std::size_t end = buffer_.find('\n', searched_); end != std::string::npos) {
            std::string line = buffer_.substr(0, end);
            buffer_.erase(0, end + 1);
            searched_ = 0;
            return line;
        }
        searched_ = buffer_.size();
        if (searched_ > longestLine()) throw InputError("a line is too long for this machine's memory");
        // What is left is a line that was cut off.
        if (ended_) buffer_.clear();
        if (ended_ || !becomesReady(input_, POLLIN, seconds - secondsSince(began))) return std::nullopt;
        std::array<char, 1 << 16> chunk;
        const ssize_t count = ::read(input_, chunk.data(), chunk.size());
        ended_ = count == 0 || (count < 0 && !mayTryAgain());
        if (count <= 0) continue;
        buffer_.append(chunk.data(), count);
        heard_ = Clock::now();
    }
}

bool LineChannel::write(std::string line, double patience, const std::stop_token& cancel) {
    constexpr double kSecondsBetweenLooks = 0.05;
    line += '\n';
    const std::scoped_lock lock(writing_);
    auto progressed = Clock::now();
    for (std::string_view rest = line; !rest.empty() && !broken_;) {
        const ssize_t count =
            becomesReady(output_, POLLOUT, kSecondsBetweenLooks) ? writeSome(output_, rest) : 0;
        if (count > 0) {
            rest.remove_prefix(count);
            progressed = Clock::now();
        } else {
            broken_ = (count < 0 && !mayTryAgain()) || secondsSince(progressed) > patience ||
                      cancel.stop_requested();
        }
    }
    return !broken_;
}

}  // namespace heuriscope
