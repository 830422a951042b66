#pragma once

#include "ui/session/runs/run_controller.hpp"

namespace heuriscope::ui {

/// Solves the main run's cities for the other objective, TSP against latency, with the default algorithm. It
/// runs only while it is wanted, and pauses and stops with the main run.
class CompanionRun : public RunController {
public:
    explicit CompanionRun(const RunController& main);

    void setWanted(bool wanted);

private:
    [[nodiscard]] bool mainIsPaused() const;
    void follow();
    void startBesideMain();

    const RunController& main_;
    std::shared_ptr<const Scene> followed_;
    bool wanted_ = false;
};

}  // namespace heuriscope::ui
