#include "ui/session/companion_run.hpp"

#include "ui/session/preferences.hpp"

namespace heuriscope::ui {

CompanionRun::CompanionRun(const RunController& main) : main_(main) {
    connect(&main, &RunController::stateChanged, this, &CompanionRun::follow);
    connect(&main, &RunController::ended, this, [this] {
        const auto& snapshot = main_.frame().snapshot;
        if (!snapshot || snapshot->stopReason == StopReason::user) stop();
    });
}

void CompanionRun::setWanted(bool wanted) {
    wanted_ = wanted;
    follow();
}

bool CompanionRun::mainIsPaused() const {
    return main_.isHeld() && main_.phase() != Phase::ended;
}

void CompanionRun::follow() {
    const auto& scene = main_.frame().scene;
    if (scene == followed_) return wanted_ && !mainIsPaused() ? resume() : pause();
    wanted_ && scene->problem.as<RoutingProblem>() != nullptr ? startBesideMain() : stop();
}

void CompanionRun::startBesideMain() {
    followed_ = main_.frame().scene;
    const RunSpec& given = main_.spec();
    RunSpec other;
    other.instance = given.instance;
    const RoutingProblem& routes = followed_->routing();
    if (routes.end() || routes.objective() == Objective::tspPath) {
        other.objective = routes.isLatency() ? Objective::tspPath : Objective::mlpPath;
    } else {
        other.objective = routes.isLatency() ? Objective::tsp : Objective::mlpTour;
    }
    other.depot = given.depot;
    other.end = given.end;
    other.rounding = given.rounding;
    other.devices = given.devices.substr(0, given.devices.find(','));
    other.seed = given.seed;
    other.stop.seconds = given.stop.seconds.value_or(kWindowSeconds);
    try {
        const auto scene = makeScene(other, followed_->loaded);
        start({other, scene->problem}, scene, mainIsPaused());
    } catch (const InputError& error) {
        Q_EMIT failed(error.what(), true);
    }
}

}  // namespace heuriscope::ui
