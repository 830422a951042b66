#include "app/cli/interrupts.hpp"

#include <atomic>
#include <csignal>

#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

std::atomic<bool> interrupted = false;

void noteInterrupt(int /*signal*/) {
    interrupted = true;
}

}  // namespace

InterruptToken::InterruptToken()
    : listener_([this](const std::stop_token& over) {
          while (!over.stop_requested() && !interrupted && !lostReader())
              std::this_thread::sleep_for(std::chrono::milliseconds(20));
          source_.request_stop();
      }) {
    catchInterrupts();
}

void catchInterrupts() {
    std::signal(SIGINT, noteInterrupt);
    std::signal(SIGTERM, noteInterrupt);
    if (!ignoresHangUps()) std::signal(SIGHUP, noteInterrupt);
}

bool lostReader() {
    return (isClosedPipe(stdout) || isClosedPipe(stderr)) && !ignoresHangUps();
}

bool wasInterrupted() {
    return interrupted;
}

}  // namespace heuriscope
