#include "ui/models/companion_run.hpp"

#include "ui/models/preferences.hpp"

namespace heuriscope::ui {

CompanionRun::CompanionRun(const RunController& main) : main_(main) {
    connect(&main, &RunController::stateChanged, this, &CompanionRun::follow);
}

void CompanionRun::setWanted(bool wanted) {
    wanted_ = wanted;
    follow();
}

void CompanionRun::follow() {
    const auto& [scene, snapshot] = main_.frame();
    if (wanted_ && scene && scene->problem.routing() != nullptr && scene != followed_)
        return startBesideMain();
    const bool mainEnded = main_.phase() == Phase::ended;
    if (scene != followed_ || (wanted_ && mainEnded && snapshot && snapshot->stopReason == StopReason::user))
        return stop();
    wanted_ && (mainEnded || !main_.isHeld()) ? resume() : pause();
}

void CompanionRun::startBesideMain() {
    followed_ = main_.frame().scene;
    const RunSpec& given = main_.spec();
    RunSpec other;
    other.instance = given.instance;
    other.objective = followed_->isLatency() ? Objective::tsp : Objective::mlpTour;
    other.rounding = given.rounding;
    other.devices = given.devices.substr(0, given.devices.find(','));
    other.seed = given.seed;
    other.stop.seconds = given.stop.seconds.value_or(kWindowSeconds);
    try {
        start(other, makeScene(other, followed_->loaded), main_.isHeld() && main_.phase() != Phase::ended);
    } catch (const InputError& error) {
        Q_EMIT failed(error.what(), true);
    }
}

}  // namespace heuriscope::ui
