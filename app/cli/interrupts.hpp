#pragma once

#include <thread>

namespace heuriscope {

/// From now on, Ctrl-C and SIGTERM only make `wasInterrupted` true.
void catchInterrupts();
bool wasInterrupted();

/// Ctrl-C as a request to stop.
class InterruptToken {
public:
    InterruptToken();
    [[nodiscard]] std::stop_token get() const { return source_.get_token(); }

private:
    std::stop_source source_;
    std::jthread listener_;
};

}  // namespace heuriscope
