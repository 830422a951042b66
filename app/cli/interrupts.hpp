#pragma once

#include <thread>

namespace heuriscope {

/// From now on, Ctrl-C, SIGTERM and SIGHUP only make `wasInterrupted` true. Under nohup, SIGHUP does nothing.
void catchInterrupts();
bool wasInterrupted();

/// Whether stdout or stderr is a pipe that has been closed. Never under nohup.
bool lostReader();

/// Any of those as a request to stop.
class InterruptToken {
public:
    InterruptToken();
    [[nodiscard]] std::stop_token get() const { return source_.get_token(); }

private:
    std::stop_source source_;
    std::jthread listener_;
};

}  // namespace heuriscope
