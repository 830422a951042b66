#include "ui/session/launcher.hpp"

#include "engine/algorithms/by_hand.hpp"
#include "engine/probes/marked_edges.hpp"
#include "engine/problems/routing/drawing.hpp"
#include "engine/problems/routing/fixed_paths.hpp"
#include "engine/problems/routing/reading.hpp"
#include "engine/session/engines.hpp"
#include "engine/storage/files.hpp"
#include "engine/storage/instances/tour_file.hpp"
#include "ui/session/preferences.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

bool leavesGpu(const Snapshot& moment, const std::string& devices) {
    return !moment.devices.empty() && moment.devices.front().info.backend == Backend::cuda &&
           !isRemote(devices) && selectDevices(devices).front().backend == Backend::cpu;
}

/// A fork drops the edits that were made at its moment.
ParameterValues parametersAfter(const Snapshot& moment, bool forks) {
    return parametersOf(moment.iterations + (forks ? 0 : 1), moment.spec.parameters, moment.spec.edits);
}

/// Null for a function, and while a field is wrong.
const RoutingProblem* routesOf(const Setup& setup) {
    const std::optional<Problem>& problem = setup.problem();
    return problem ? problem->as<RoutingProblem>() : nullptr;
}

}  // namespace

Launcher::Launcher(Setup& setup, RunController& controller, Timeline& timeline, RunList& runs,
                   Messages& messages)
    : setup_(setup), controller_(controller), timeline_(timeline), runs_(runs), messages_(messages) {
    connect(&timeline, &Timeline::frameChanged, this, [this](const Frame& frame) {
        setup_.setChosen(frame.snapshot ? frame.snapshot->spec.parameters : ParameterValues());
    });
    connect(&timeline, &Timeline::moved, this, &Launcher::followLiveParameters);
    connect(&timeline, &Timeline::changed, this, [this] {
        using Reach = Setup::Reach;
        const bool ended = controller_.phase() == Phase::ended;
        setup_.setReach(timeline_.isRewound() ? Reach::fork : (ended ? Reach::nextRun : Reach::thisRun));
    });
    connect(&controller, &RunController::failed, &messages, &Messages::fail);
    connect(&controller, &RunController::warned, this, [this](const QString& message) {
        messages_.fail(message, false);  // The search goes on, as after a full disk.
        followLiveParameters();          // In place of any that were refused.
    });
    connect(&controller, &RunController::ended, this, [this] {
        const auto& [scene, run, latest] = controller_.frame();
        if (!run || scene->problem.as<RoutingProblem>() == nullptr) return;
        if (const std::string road = describeMissingRoad(scene->routing(), run->best.tour); !road.empty())
            messages_.report(toQString("No route was found that avoids the missing roads: " + road + '.'));
    });
}

void Launcher::submit() {
    if (!setup_.differsWithinReach()) return start();
    timeline_.isRewound() ? fork() : tune();
}

void Launcher::tune() {
    if (timeline_.isRewound()) return timeline_.stopPlaying();
    if (controller_.phase() != Phase::ended) controller_.tune(setup_.takeLiveChanges());
}

void Launcher::start(bool paused, Tour first, std::vector<Edit> edits) try {
    if (!setup_.loaded()) throw InputError("Pick an instance on the left first, or open a file.");
    RunSpec spec = setup_.spec();
    spec.start = std::move(first);
    if (const RoutingProblem* routes = routesOf(setup_))
        spec.start = routes->fromDepot(std::move(spec.start));
    spec.edits = std::move(edits);
    const auto scene = makeScene(spec, setup_.loaded());
    const QString path = recordNextTo_.isEmpty() ? runs_.newPath() : recordNextTo_;
    begin({std::move(spec), scene->problem, Recording{path.toStdString()}}, scene, paused);
    recordNextTo_.clear();
    if (scene->algorithm->endsByItself && scene->offers(probeType<MarkedEdges>())) {
        constexpr int kMostCities = 2000;
        constexpr double kSecondsForAllCities = 6;
        const int cities = scene->routing().size();
        if (cities <= kMostCities) Q_EMIT beganBriefRun(cities / kSecondsForAllCities);
    }
} catch (const InputError& error) {
    Q_EMIT messages_.noticed({});
    messages_.reject(error.what());
}

void Launcher::startFromFile(const QString& tourFile) try {
    if (!setup_.loaded() || setup_.hasFunction())
        throw InputError("open the instance first, and then its tour");
    const std::string path = tourFile.toStdString();
    start(false, parseTour(readFile(path), path, *setup_.loaded()->instance));
} catch (const InputError& error) {
    messages_.reject(error.what());
}

void Launcher::goOn(Recording::Start how) try {
    const bool forks = how == Recording::Start::fork;
    if (controller_.spec().algorithm == kByHand)
        throw InputError(
            "A tour by hand has no search to go on with. Choose Run > Start from this run's best");
    if (!forks) timeline_.returnToPresent();
    setup_.returnToRunsAlgorithm();
    if (!setup_.canContinueRun()) {
        throw InputError(
            "A run goes on with the same problem, algorithm and seed. Only its live parameters, its device "
            "and its stop rules can change; put the other fields back, or restart");
    }
    const auto [scene, moment, latest] = timeline_.frame();
    const QString from = controller_.path();
    const QString path = forks ? runs_.newPath() : from;
    const RunSpec wanted = setup_.spec();
    const Session session =
        Session::goOn({path.toStdString(), how, from.toStdString()}, scene->problem, *moment,
                      {wanted.stop, wanted.devices, setup_.liveChangesFrom(parametersAfter(*moment, forks))});
    if (const auto& finished = session.finished()) {
        const StopReason reason = *finished->stopReason;
        throw InputError(
            "The run would end at once: " + std::string(describe(reason)) + ". Go back in the timeline" +
            (reason == StopReason::finished ? " and fork there" : ", or change the stop rules on the left"));
    }
    const bool replaysOnCpu = leavesGpu(*moment, wanted.devices);
    if (forks)
        runs_.setTitleOfNew(path, runs_.titleOf(from) + ", forked at " + formatSeconds(moment->seconds));
    begin(session,
          makeScene(session.spec(), scene->loaded, forks ? controller_.frame().snapshot : scene->parent),
          false);
    if (replaysOnCpu) warnOfReplayOnCpu();
} catch (const InputError& error) {
    messages_.reject(error.what());
}

void Launcher::warnOfReplayOnCpu() {
    const QString wait =
        "The CPU must first repeat the GPU's search from its last checkpoint, which can take many "
        "minutes. To go on from its route at once, open the recording and choose Run > Start from this "
        "run's best.";
    messages_.report(wait);
    const auto withdraw = [this, wait] {
        if (messages_.current() == wait) messages_.clear();
    };
    // The first frame comes when it has caught up.
    connect(&controller_, &RunController::frameChanged, this, withdraw, Qt::SingleShotConnection);
}

void Launcher::carryOverTo(const std::shared_ptr<const LoadedInstance>& cities, bool related) {
    const auto [scene, run, latest] = timeline_.frame();
    const Tour before = !related ? Tour{} : (run ? run->best.tour : scene->start);
    const QString replaced = controller_.path() == drawnRun_ ? drawnRun_ : QString();
    const bool paused = controller_.isHeld() && controller_.phase() != Phase::ended && !latest;
    setup_.setLoaded(cities);
    if (!related) setup_.suitNewInstance(true);
    if (related && (scene->routing().depot() != kDepot || scene->routing().end()))
        setup_.setRouteEnds(carryEndsOver(scene->routing(), *cities->instance), scene->routing().isOpen());
    Tour first;
    if (const RoutingProblem* routes = routesOf(setup_); routes != nullptr && !before.empty()) {
        const RoutingProblem unrounded(cities->instance, Objective::tsp, Rounding::none);
        first = FixedPaths(*routes).repaired(repairTour(before, *scene->loaded->instance, unrounded));
    }
    start(paused, std::move(first));
    if (controller_.frame().scene == scene) return;  // A field is wrong, and says so.
    if (!replaced.isEmpty()) runs_.discard(replaced);
    drawnRun_ = related ? controller_.path() : QString();
}

void Launcher::show(const RecordedRun& run) {
    RunSpec spec = run.asked;
    spec.devices = "auto";  // It may have been made on another machine.
    spec.split = RunSpec().split;
    spec.sync.reset();
    spec.stop = run.frame.snapshot->spec.stop;
    if (spec.algorithm == kByHand) {
        spec.algorithm = kAutomaticAlgorithm;
        spec.stop = demoSpec().stop;
    }
    setup_.setLoaded(run.frame.scene->loaded);
    setup_.setSpec(spec);
    Q_EMIT aboutToChange(*run.frame.scene);
    controller_.show(run);
    try {
        announce();
    } catch (const InputError& error) {
        messages_.reject(error.what());  // A value that is beyond the fields, such as a huge seed.
    }
    followLiveParameters();
}

void Launcher::begin(const Session& session, std::shared_ptr<const Scene> scene, bool paused) {
    Q_EMIT aboutToChange(*scene);
    controller_.start(session, std::move(scene), paused, true);
    announce();
}

void Launcher::announce() {
    messages_.clear();
    Q_EMIT changed();
    setup_.markStarted();
}

void Launcher::followLiveParameters() {
    if (const auto& run = timeline_.frame().snapshot; run && run->spec.algorithm != kByHand)
        setup_.setLive(parametersAfter(*run, timeline_.isRewound()));
}

}  // namespace heuriscope::ui
