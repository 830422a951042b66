#include "engine/problems/routing/drawing.hpp"
#include "engine/session/engines.hpp"
#include "engine/session/resume.hpp"
#include "engine/storage/files.hpp"
#include "engine/storage/instances/tour_file.hpp"
#include "engine/study/files/study_file.hpp"
#include "ui/compare/run_panel.hpp"
#include "ui/main_window.hpp"
#include "ui/setup/setup_panel.hpp"
#include "ui/support/format.hpp"
#include "ui/watch/pace_control.hpp"
#include "ui/watch/transport_bar.hpp"
#include "ui/watch/view_tabs.hpp"
#include "ui/watch/watch_page.hpp"
#include "ui/widgets/banner.hpp"

namespace heuriscope::ui {

void MainWindow::welcome() {
    launch(preferences_.spec);
    welcoming_ = easing_ = true;
}

void MainWindow::launch(const RunSpec& spec, const QString& record) {
    if (namesStudy(toQString(spec.instance))) return openStudy(toQString(spec.instance));
    if (const QString results = toQString(spec.instance) + '/' + kStudyFileName; QFileInfo::exists(results))
        return openStudy(results);
    setup_->setSpec(spec);
    load(toQString(spec.instance), spec.columns);
    launching_ = spec;
    recordNextTo_ = record.isEmpty() ? record : QFileInfo(record).absoluteFilePath();
}

void MainWindow::adopt(const std::shared_ptr<const LoadedInstance>& loaded) {
    const QString source = toQString(loaded->source);
    const bool isFile = QFileInfo(source).isAbsolute();
    const bool pickedFunction = !loaded->instance && !launching_;
    if (isFile) preferences_.addRecentFile(source);
    opener_.remember(loaded);
    setup_->setLoaded(loaded);
    if (launching_) {
        setup_->setSpec(*launching_);
        start(false, launching_->start, launching_->edits);
    } else {
        // A file opens with the objective that it was published for.
        setup_->suitNewInstance(!isFile && source != kPastedName);
        start(false);
    }
    if (!loaded->warning.empty() && !controller_.spec().rounding && banner_->isHidden())
        banner_->report(toQString(loaded->warning));
    // Flat out, a population would be on the optimum before the first frame.
    if (easing_ || pickedFunction) transport_->pace().easeIn();
}

void MainWindow::adoptRun(const RecordedRun& run) {
    runs_.add(run);
    if (QFileInfo(run.path).dir() != runs_.folder()) preferences_.addRecentFile(run.path);
    if (run.path == controller_.path() && controller_.phase() != Phase::ended) return transport_->showState();
    RunSpec fields = run.asked;
    fields.devices = "auto";  // It may have been made on another machine.
    fields.split = RunSpec().split;
    fields.sync.reset();
    fields.stop = run.frame.snapshot->spec.stop;
    opener_.remember(run.frame.scene->loaded);
    setup_->setLoaded(run.frame.scene->loaded);
    setup_->setSpec(fields);
    views_->offerFor(*run.frame.scene);
    controller_.show(run);
    try {
        suitRun();
    } catch (const InputError& error) {
        reject(error.what());  // A value that is beyond the fields, such as a huge seed.
    }
    showLiveParameters();
    showPage(Page::watch);
    if (!launching_) timeline_.play();
}

/// A run file must be a real file, so the one inside the program is copied to the list's folder.
void MainWindow::openExample(const QString& name, const QString& title) {
    const QString path = runs_.folder().filePath(name);
    try {
        QFile example(":/recordings/" + name);
        if (!QFileInfo::exists(path) && example.open(QFile::ReadOnly))
            writeFile(path.toStdString(), example.readAll().toStdString());
        runs_.setTitleOfNew(path, title);
        open(path);
    } catch (const std::runtime_error& error) {
        reject(error.what());
    }
}

void MainWindow::refuse(const QString& message) {
    transport_->showState();
    if (!welcoming_ || preferences_.spec == demoSpec()) return reject(message);
    preferences_.spec = demoSpec();  // The remembered file has gone.
    welcome();
}

void MainWindow::submit() {
    if (!setup_->differsWithinReach()) return start(false);
    timeline_.isRewound() ? goOn(Recording::Start::fork) : tune();
}

void MainWindow::tune() {
    if (timeline_.isRewound()) return timeline_.stopPlaying();
    if (controller_.phase() != Phase::ended) controller_.tune(setup_->takeLiveChanges());
}

void MainWindow::start(bool paused, Tour first, std::vector<Edit> edits) {
    if (!setup_->loaded()) return reject("Pick an instance on the left first, or open a file.");
    try {
        RunSpec spec = setup_->spec();
        spec.start = std::move(first);
        spec.edits = std::move(edits);
        validate(spec);
        const QString path = recordNextTo_.isEmpty() ? runs_.newPath() : std::exchange(recordNextTo_, {});
        begin(spec, makeScene(spec, setup_->loaded()), paused, {path.toStdString()});
    } catch (const InputError& error) {
        transport_->showState();
        reject(error.what());
    }
}

void MainWindow::startFromFile(const QString& path) {
    if (path.isEmpty()) return;
    try {
        if (!setup_->loaded() || !setup_->loaded()->instance)
            throw InputError("open the instance first, and then its tour");
        start(false,
              parseTour(readFile(path.toStdString()), path.toStdString(), *setup_->loaded()->instance));
    } catch (const InputError& error) {
        reject(error.what());
    }
}

void MainWindow::goOn(Recording::Start how) try {
    const bool forks = how == Recording::Start::fork;
    if (!forks) timeline_.returnToPresent();
    if (!setup_->canContinueRun()) {
        throw InputError(
            "A run goes on with the same problem, algorithm and seed. Only its live parameters, its device "
            "and its stop rules can change; put the other fields back, or restart");
    }
    const Frame frame = timeline_.frame();
    const std::int64_t at = frame.snapshot->iterations;
    RunSpec spec = frame.snapshot->spec;
    spec.devices = setup_->spec().devices;
    spec.stop = setup_->spec().stop;
    if (const auto reason = reasonToStay(*frame.snapshot, spec.stop)) {
        throw InputError(
            "The run would end at once: " + std::string(describe(*reason)) + ". Go back in the timeline" +
            (reason == StopReason::finished ? " and fork there" : ", or change the stop rules on the left"));
    }
    if (forks) std::erase_if(spec.edits, [at](const Edit& edit) { return edit.iteration >= at; });
    const ParameterValues changes =
        setup_->liveChangesFrom(parametersOf(at + 1, spec.parameters, spec.edits));
    for (const auto& [name, value] : changes.all()) spec.edits.push_back({at, name, value});

    const auto& searchedOn = frame.snapshot->devices;
    const bool leavesGpu = !searchedOn.empty() && searchedOn.front().info.backend == Backend::cuda &&
                           !isRemote(spec.devices) &&
                           selectDevices(spec.devices).front().backend == Backend::cpu;
    const QString from = controller_.path();
    const QString path = forks ? runs_.newPath() : from;
    if (forks)
        runs_.setTitleOfNew(path,
                            runs_.titleOf(from) + ", forked at " + formatSeconds(frame.snapshot->seconds));
    begin(spec,
          makeScene(spec, frame.scene->loaded, forks ? controller_.frame().snapshot : frame.scene->parent),
          false, {path.toStdString(), how, from.toStdString(), at});
    if (leavesGpu) {
        const QString wait =
            "The CPU must first repeat the GPU's search from its last checkpoint, which can take many "
            "minutes. To go on from its route at once, open the recording and choose Run > Start from this "
            "run's best.";
        banner_->report(wait);
        // The first frame comes when it has caught up.
        connect(
            &controller_, &RunController::frameChanged, banner_, [this, wait] { banner_->withdraw(wait); },
            Qt::SingleShotConnection);
    }
} catch (const InputError& error) {
    reject(error.what());
}

void MainWindow::carryOn(const DrawingHistory::Entry& page, bool related) {
    const auto [scene, run, latest] = timeline_.frame();
    const Tour before = !related ? Tour{} : (run ? run->best.tour : scene->start);
    const QString replaced = controller_.path() == draft_ ? draft_ : QString();
    const bool paused = controller_.isHeld() && controller_.phase() != Phase::ended && !latest;
    opener_.remember(page);
    setup_->setLoaded(page);
    if (!related) setup_->suitNewInstance(true);
    start(paused, before.empty()
                      ? before
                      : repairTour(before, *scene->loaded->instance,
                                   RoutingProblem(page->instance, Objective::tsp, Rounding::none)));
    if (controller_.frame().scene == scene) return;  // A field is wrong, and says so.
    if (!replaced.isEmpty()) runs_.discard(replaced);
    draft_ = related ? controller_.path() : QString();
}

void MainWindow::begin(const RunSpec& spec, std::shared_ptr<const Scene> scene, bool paused,
                       const Recording& recording) {
    views_->offerFor(*scene);
    transport_->pace().finishEasing();
    controller_.start(spec, std::move(scene), paused, recording);
    suitRun();
    watch_->setFocus();  // Out of any field, so that Space pauses.
}

void MainWindow::suitRun() {
    const Scene& scene = *controller_.frame().scene;
    setWindowTitle(toQString(scene.problem->name()) + " – Heuriscope");
    banner_->hide();
    drawings_.startFrom(scene.loaded);
    runPanel_->pick({controller_.path()});
    setup_->setStarted(setup_->spec());
}

void MainWindow::showLiveParameters() {
    const auto& run = timeline_.frame().snapshot;
    if (run)
        setup_->showLive(parametersOf(run->iterations + (timeline_.isRewound() ? 0 : 1), run->spec.parameters,
                                      run->spec.edits));
}

}  // namespace heuriscope::ui
