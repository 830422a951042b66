#include "app/cli/interrupts.hpp"

#include <atomic>
#include <csignal>

namespace heuriscope {
namespace {

std::atomic<bool> interrupted = false;

void noteInterrupt(int /*signal*/) {
    interrupted = true;
}

}  // namespace

InterruptToken::InterruptToken()
    : listener_([this](const std::stop_token& over) {
          while (!over.stop_requested() && !interrupted)
              std::this_thread::sleep_for(std::chrono::milliseconds(20));
          source_.request_stop();
      }) {
    catchInterrupts();
}

void catchInterrupts() {
    std::signal(SIGINT, noteInterrupt);
    std::signal(SIGTERM, noteInterrupt);
}

bool wasInterrupted() {
    return interrupted;
}

}  // namespace heuriscope
