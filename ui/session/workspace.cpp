#include "ui/session/workspace.hpp"

#include "engine/algorithms/eax/population_edges.hpp"
#include "engine/scripts/script.hpp"
#include "engine/session/engines.hpp"
#include "engine/storage/files.hpp"
#include "engine/study/files/study_file.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

bool namesLesson(const QString& path) {
    return path.endsWith(".lesson", Qt::CaseInsensitive);
}

}  // namespace

Workspace::Workspace(Preferences remembered)
    : preferences(std::move(remembered)),
      runs(preferences.runsFolder.isEmpty() ? scratch.emplace().path() : preferences.runsFolder) {
    runs.watch(controller);
    controller.setPace(pacing.pace());
    connect(&pacing, &Pacing::changed, &controller, &RunController::setPace);
    connect(&launcher, &Launcher::aboutToChange, this, &Workspace::prepareFor);
    connect(&launcher, &Launcher::beganBriefRun, &pacing, &Pacing::slowTo);
    connect(&setup, &Setup::instanceChanged, this, [this] { opener.remember(setup.loaded()); });
    connect(&launcher, &Launcher::changed, this,
            [this] { drawings.startFrom(controller.frame().scene->loaded); });
    connect(&drawings, &DrawingHistory::moved, &launcher, &Launcher::carryOverTo);
    connect(&companion, &RunController::failed, &messages, &Messages::report);
    connect(&timeline, &Timeline::failed, &messages, &Messages::reject);
    connect(&runs, &RunList::failed, &messages, &Messages::reject);
    connect(&race, &Race::failed, &messages, &Messages::reject);
    connect(&repeats, &RepeatJob::failed, &messages, &Messages::reject);
    connect(&studies, &StudyList::failed, &messages, &Messages::reject);
    connect(&drawings, &DrawingHistory::failed, &messages, &Messages::reject);
    connectOpener();
    shareDevices();
}

void Workspace::prepareFor(const Scene& next) {
    if (!suitsScene(layout.view(), next)) layout.setView(ViewTab::overview);
    pacing.finishEasing();
    // Flat out, another algorithm on a small problem would be done before it could be seen.
    constexpr int kSmallProblem = 500;
    const auto& last = controller.frame().scene;
    if (last && last->loaded == next.loaded && last->algorithm->name != next.algorithm->name &&
        next.problem->dimension() <= kSmallProblem)
        pacing.easeIn();
}

void Workspace::runPickedAlgorithm() {
    if (controller.phase() != Phase::ended &&
        controller.frame().scene->algorithm->name != setup.algorithm().name)
        launcher.start(controller.isHeld());
}

bool Workspace::hasWelcomeSetup() const try {
    return withoutDefaults(setup.asked()) == welcomeSpec();
} catch (const InputError&) {
    return false;
}

void Workspace::connectOpener() {
    connect(&opener, &InstanceOpener::opened, this, [this](const auto& loaded) {
        const bool quiet = request_.isRemembered || !loaded->instance ||
                           (loaded->notices.empty() && loaded->instance->provenance.leftOut.empty());
        adopt(loaded);
        if (!quiet) messages.mention(toQString(loaded->reading + ' ' + loaded->notices));  // No preview has.
    });
    connect(&opener, &InstanceOpener::openedRun, this, &Workspace::adoptRun);
    connect(&opener, &InstanceOpener::failed, this, [this](const QString& message) {
        Q_EMIT messages.noticed({});
        if (!request_.isRemembered || preferences.spec == welcomeSpec()) return messages.reject(message);
        preferences.spec = welcomeSpec();  // The remembered file has gone.
        restoreLastRun();
    });
}

/// A study's timings need the devices to themselves, so whichever begins stops the other.
void Workspace::shareDevices() {
    connect(&studies.job(), &StudyJob::stateChanged, this, [this] {
        if (!studies.job().isOn()) return;
        messages.clear();
        controller.pause();
        race.stop();
        repeats.cancel();
    });
    connect(&controller, &RunController::stateChanged, this, [this] {
        if (controller.phase() != Phase::ended && !controller.isHeld()) studies.job().cancel();
    });
}

void Workspace::makeRoom() {
    controller.pause();
    studies.job().cancel();
}

void Workspace::restoreLastRun() {
    // Settings never run a script.
    if (namesScript(preferences.spec.instance)) preferences.spec = demoSpec();
    if (namesScript(preferences.spec.algorithm)) {
        preferences.spec.algorithm = kAutomaticAlgorithm;
        preferences.spec.parameters = {};
    }
    launch(preferences.spec);
    request_.isRemembered = request_.easesIn = true;
}

void Workspace::launch(const RunSpec& spec, const QString& record) {
    const QString source = toQString(spec.instance);
    if (namesStudy(source) || namesLesson(source)) return open(source);
    if (const QString results = source + '/' + kStudyFileName; QFileInfo::exists(results))
        return openStudy(results);
    setup.setSpec(spec);
    load(source, spec.columns);
    request_.spec = spec;
    launcher.recordNextTo(record.isEmpty() ? record : QFileInfo(record).absoluteFilePath());
}

void Workspace::launchFromStudy(RunSpec spec) {
    spec.devices = devicesOrAuto(spec.devices);
    Q_EMIT pageWanted(WindowPage::watch);
    launch(spec);
    request_.easesIn = true;
}

void Workspace::open(const QString& source) {
    if (source.endsWith(".py")) return scripts.open(source);
    if (!namesLesson(source)) return namesStudy(source) ? openStudy(source) : load(source, std::nullopt);
    const QFileInfo file(source);
    if (file.isFile()) preferences.addRecentFile(file.absoluteFilePath());
    Q_EMIT lessonWanted(file.absoluteFilePath());
}

void Workspace::load(const QString& source, const std::optional<std::string>& columns) {
    request_ = {};
    const QFileInfo file(source);
    Q_EMIT messages.noticed("Opening " + file.fileName() + "…");
    // Files are remembered by their full path, since the next start may be from another folder.
    opener.open(file.isFile() ? file.absoluteFilePath() : source, columns,
                setup.loaded() ? setup.loaded()->instance : nullptr);
}

void Workspace::paste(const QString& text) {
    request_ = {};
    text.trimmed().isEmpty()
        ? messages.reject("There is nothing to paste. Copy some rows of coordinates, or a distance matrix.")
        : opener.paste(text);
}

/// A run file must be a real file, so the one inside the program is copied to the list's folder.
void Workspace::openExample(const QString& name, const QString& title) try {
    const QString path = runs.folder().filePath(name);
    QFile example(":/recordings/" + name);
    if (!QFileInfo::exists(path) && example.open(QFile::ReadOnly))
        writeFile(path.toStdString(), example.readAll().toStdString());
    runs.setTitleOfNew(path, title);
    open(path);
} catch (const std::runtime_error& error) {
    messages.reject(error.what());
}

void Workspace::openStudy(const QString& path) try {
    studies.open(path);
    preferences.addRecentFile(QFileInfo(path).absoluteFilePath());
    Q_EMIT pageWanted(WindowPage::studies);
} catch (const ScriptsNotOpened& lacking) {
    scripts.want(lacking.names, path, [this, path] { openStudy(path); });
    Q_EMIT messages.failed(lacking.what(), true);  // The question stands in place of a message.
} catch (const std::runtime_error& error) {
    messages.reject(error.what());
}

void Workspace::adopt(const std::shared_ptr<const LoadedInstance>& loaded) {
    const QString source = toQString(loaded->source);
    const bool isFile = QFileInfo(source).isAbsolute();
    if (isFile) preferences.addRecentFile(source);
    const bool isBundled = !isFile && source != kPastedName;
    // The welcome's algorithm is for watching. Nobody chose it, and it would solve other instances badly.
    if (!request_.spec && hasWelcomeSetup()) setup.leaveAlgorithmOpen();
    setup.setLoaded(loaded);
    if (const auto& spec = request_.spec) {
        setup.setSpec(*spec);
        launcher.start(false, spec->start, spec->edits);
    } else {
        // A file opens with the objective that it was published for.
        setup.suitNewInstance(isBundled);
        launcher.start();
    }
    if (!loaded->warning.empty() && !controller.spec().rounding) messages.mention(toQString(loaded->warning));
    // Flat out, a population would converge on a function, or on few cities, within the first frames.
    constexpr int kFewCities = 2000;
    const auto& scene = controller.frame().scene;
    const bool isQuick = !loaded->instance || (isBundled && loaded->instance->size <= kFewCities && scene &&
                                               scene->offers(probeType<PopulationEdges>()));
    if (request_.easesIn || (isQuick && !request_.spec)) pacing.easeIn();
}

void Workspace::adoptRun(const RecordedRun& run) {
    runs.add(run);
    if (QFileInfo(run.path).dir() != runs.folder()) preferences.addRecentFile(run.path);
    if (run.path == controller.path() && controller.phase() != Phase::ended)
        return Q_EMIT messages.noticed({});
    launcher.show(run);
    Q_EMIT pageWanted(WindowPage::watch);
    if (!request_.spec) timeline.play();
}

void Workspace::close() {
    controller.stop();
    companion.stop();
    race.stop();
    repeats.cancel();
    studies.job().cancel();
    try {
        if (setup.loaded()) preferences.spec = setup.asked();
    } catch (const InputError&) {
        if (controller.frame().scene) preferences.spec = controller.spec();  // The last that was right.
    }
    preferences.spec.start.clear();
    preferences.spec.edits.clear();
    pacing.finishEasing();
    preferences.pace = pacing.pace();
    preferences.axes = watchAxes.choices();
    preferences.panels = layout.choices();
    preferences.save();
}

}  // namespace heuriscope::ui
