#pragma once

#include "engine/problems/routing/catalogue.hpp"
#include "engine/run/engine.hpp"
#include "engine/support/clock.hpp"

namespace heuriscope {

/// One line on stderr: rewritten in place on a terminal, and added once a second to a log.
class ProgressLine {
public:
    explicit ProgressLine(std::optional<Reference> reference);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(const EngineStatus& status);

private:
    [[nodiscard]] std::string setupText(double share) const;
    [[nodiscard]] std::string searchText(const Snapshot& snapshot) const;

    std::optional<Reference> reference_;
    bool terminal_;
    bool noticed_ = false;
    Clock::time_point began_ = Clock::now();
    Clock::time_point shown_;
};

}  // namespace heuriscope
