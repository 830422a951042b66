#include "app/cli/progress_line.hpp"

#include <fmt/core.h>

#include <iostream>

#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

constexpr const char* kClearLine = "\r\x1b[K";

}  // namespace

ProgressLine::ProgressLine(std::optional<Reference> reference)
    : reference_(std::move(reference)), terminal_(stderrIsTerminal()) {}

ProgressLine::~ProgressLine() {
    if (terminal_) std::cerr << kClearLine;
}

void ProgressLine::show(const EngineStatus& status) {
    if (!status.snapshot || secondsSince(shown_) < (terminal_ ? 0.1 : 1.0)) return;
    const Snapshot& snapshot = *status.snapshot;
    shown_ = Clock::now();
    std::string line = fmt::format("{:6.1f} s  iteration {}  best {}", snapshot.seconds, snapshot.iterations,
                                   snapshot.bestCost.text());
    if (reference_) line += fmt::format("  gap {:+.3f}%", reference_->gapPercent(snapshot.bestCost.real));
    if (snapshot.error) line += fmt::format("  error {:.4g}", *snapshot.error);
    std::cerr << (terminal_ ? kClearLine + line : line + '\n');
}

}  // namespace heuriscope
