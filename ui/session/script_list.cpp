#include "ui/session/script_list.hpp"

#include <QSettings>
#include <algorithm>

#include "engine/scripts/script_problem.hpp"
#include "engine/storage/scripts/script_files.hpp"
#include "engine/study/design/entries.hpp"
#include "ui/session/workspace.hpp"
#include "ui/support/background.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

QString pathOf(const Script* script) {
    return script != nullptr && script->code ? toQString(script->code->path.string()) : QString();
}

QByteArray bytesOfScript(const QString& path) {
    constexpr qint64 kMoreThanAnyScript = 1 << 21;
    QFile file(path);
    return file.open(QFile::ReadOnly) ? file.read(kMoreThanAnyScript) : QByteArray();
}

/// Run and study files hold no paths of scripts, so the settings say where each was opened.
QString placeKeyOf(const std::string& name) {
    return "scripts/" + toQString(name).toUtf8().toPercentEncoding();
}

void rememberPlace(const std::string& name, const QString& path) {
    QSettings(kSettingsName, kSettingsName).setValue(placeKeyOf(name), path);
}

QString likelyPlaceOf(const std::string& name, const QString& namedIn) {
    const QString file = toQString(fileOfScript(name));
    QString remembered = QSettings(kSettingsName, kSettingsName).value(placeKeyOf(name)).toString();
    if (QFileInfo::exists(remembered)) return remembered;
    const QDir folder = QFileInfo(namedIn).dir();
    for (const QString& path : {folder.absoluteFilePath(file), folder.absoluteFilePath("../" + file)}) {
        if (file.endsWith(".py") && QFileInfo(path).isFile()) return QDir::cleanPath(path);
    }
    return {};
}

/// Those that the user has changed, and that the new version still takes.
ParameterValues keptBy(const Algorithm& algorithm, const RunSpec& spec) {
    ParameterValues kept;
    const ParameterValues changed = withoutDefaults(spec).parameters;
    for (const auto& [name, value] : changed.all()) {
        try {
            kept.set(name, algorithm.parameter(name).parse(toText(value)));
        } catch (const InputError&) {
            continue;
        }
    }
    return kept;
}

}  // namespace

std::string instanceFor(const Algorithm& algorithm) {
    constexpr const char* kFunction = "rastrigin:2";
    return algorithm.problems.name == std::string_view(kFunctions.name) ? kFunction : "uniform100";
}

ScriptList::ScriptList(Workspace& workspace) : workspace_(workspace) {
    constexpr int kSettlingMilliseconds = 150;
    settling_.setSingleShot(true);
    settling_.setInterval(kSettlingMilliseconds);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!settling_.isActive()) settling_.start();  // Other files there may change without end.
    });
    connect(&settling_, &QTimer::timeout, this, &ScriptList::reloadChanged);
    connect(&workspace.launcher, &Launcher::changed, this, [this] {
        const RunSpec& spec = workspace_.controller.spec();
        want({spec.algorithm, spec.instance}, workspace_.controller.path());
        follow();
        Q_EMIT explained({});
    });
    connect(&workspace.controller, &RunController::ended, this, &ScriptList::explainBest);
    connect(&workspace.studies, &StudyList::picked, this,
            [this](const ListedStudy& entry) { want(namesUsedBy(entry.study), entry.folder + '/'); });
}

/// Watches the scripts of the run on show, however they were opened.
void ScriptList::follow() {
    const RunSpec& spec = workspace_.controller.spec();
    for (const std::string& name : {spec.algorithm, spec.instance}) {
        const Script* script = findScript(name);
        const QString path = pathOf(script);
        if (!path.endsWith(".py") || texts_.contains(path)) continue;
        rememberPlace(script->name, path);
        texts_[path] = hasChangedOnDisk(*script) ? QByteArray() : bytesOfScript(path);
        watcher_.addPaths({path, QFileInfo(path).path()});
    }
}

void ScriptList::explainBest() {
    const RunController& controller = workspace_.controller;
    const Frame frame = controller.frame();
    if (controller.showsRecording() || !frame.snapshot || !namesScript(controller.spec().instance)) return;
    attemptInBackground(
        this,
        [frame, cancel = closing_.get_token()] {
            return meaningOf(frame.scene->problem, frame.snapshot->best.x, cancel);
        },
        [this, frame](const std::string& solution) {
            if (frame.scene == workspace_.controller.frame().scene) Q_EMIT explained(toQString(solution));
        },
        [this](const QString& problem) { workspace_.messages.mention(problem); });
}

void ScriptList::open(const QString& path) {
    const QString full = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    Q_EMIT workspace_.messages.noticed("Opening " + QFileInfo(full).fileName() + "…");
    workspace_.preferences.addRecentFile(full);
    watcher_.addPaths({full, QFileInfo(full).path()});
    load(full, false);
}

void ScriptList::reloadChanged() {
    for (const QString& path : texts_.keys()) {
        if (!QFileInfo::exists(path)) continue;
        // An editor that saves by renaming has ended the watch on the file.
        if (!watcher_.files().contains(path)) watcher_.addPath(path);
        if (bytesOfScript(path) != texts_[path]) load(path, true);
    }
}

bool ScriptList::isInUse(const QString& path) const {
    const RunSpec& draft = workspace_.setup.draft();
    return pathOf(findScript(draft.algorithm)) == path || pathOf(findScript(draft.instance)) == path;
}

void ScriptList::load(const QString& path, bool isReload) {
    texts_[path] = bytesOfScript(path);
    const auto isLatest = [this, path, load = ++loads_[path]] { return load == loads_[path]; };
    // One that has never loaded is still what the user asked for.
    const bool isAskedFor = !isReload || findScript(path.toStdString()) == nullptr;
    attemptInBackground(
        this, [path, cancel = closing_.get_token()] { return &openScript(path.toStdString(), cancel); },
        [this, path, isLatest, isAskedFor, isReload](const Script* script) {
            if (!isLatest()) return;
            rememberPlace(script->name, path);
            if (!isReload) Q_EMIT workspace_.pageWanted(WindowPage::watch);
            // A new run would stop the study.
            if (isAskedFor || (isInUse(path) && !workspace_.studies.job().isOn())) return use(*script);
            Q_EMIT workspace_.messages.noticed("Reloaded " + QFileInfo(path).fileName());
            Q_EMIT workspace_.setup.algorithmReplaced();
        },
        [this, isLatest](const QString& problem) {
            if (!isLatest()) return;
            Q_EMIT workspace_.messages.noticed({});
            workspace_.messages.reject(problem);
        });
}

void ScriptList::use(const Script& script) {
    if (!script.algorithm) return workspace_.pick(toQString(script.name));
    const Setup& setup = workspace_.setup;
    RunSpec spec = setup.loaded() ? setup.draft() : demoSpec();
    const bool isNewVersion = pathOf(findScript(spec.algorithm)) == pathOf(&script);
    spec.parameters = isNewVersion ? keptBy(*script.algorithm, spec) : ParameterValues();
    spec.algorithm = script.name;
    if (!asksForOneLocalDevice(spec)) spec.devices = RunSpec().devices;
    spec.split = RunSpec().split;
    spec.sync.reset();
    const auto takes = [&script](const Problem& problem) { return script.algorithm->takes(problem); };
    const bool hasCities = setup.loaded() && !setup.hasFunction();
    if (!setup.problem() || !takes(*setup.problem())) {
        spec.objective = Objective::tsp;
        spec.end.clear();
        spec.stop.target.reset();
        spec.startPoint.clear();
        if (!hasCities || !takes(RoutingProblem(setup.loaded()->instance, Objective::tsp))) {
            spec.instance = instanceFor(*script.algorithm);
            spec.columns.clear();
            spec.depot.clear();
            spec.rounding.reset();
            return workspace_.launch(spec);
        }
    }
    workspace_.setup.setSpec(spec);
    workspace_.launcher.start();
}

void ScriptList::rank(const QString& folder, const Study& base) {
    Q_EMIT workspace_.messages.noticed("Opening the entries…");
    attemptInBackground(
        this,
        [=, cancel = closing_.get_token()] { return rankingOver(folder.toStdString(), base, {}, cancel); },
        [this, folder](const Study& study) {
            Q_EMIT workspace_.messages.noticed({});
            for (const std::string& name : study.algorithmsNamed()) rememberPlace(name, folder);
            try {
                if (workspace_.studies.job().isOn())
                    throw InputError("Another study is running; stop it first.");
                workspace_.studies.begin(study, study.spec.devices);
                Q_EMIT workspace_.pageWanted(WindowPage::studies);
            } catch (const InputError& error) {
                workspace_.messages.reject(error.what());
            }
        },
        [this](const QString& problem) {
            Q_EMIT workspace_.messages.noticed({});
            workspace_.messages.reject(problem);
        });
}

void ScriptList::want(const std::vector<std::string>& names, const QString& file,
                      std::function<void()> then) {
    wanted_.clear();
    for (const std::string& name : unopenedAmong(names)) wanted_.push_back({name, likelyPlaceOf(name, file)});
    afterOpening_ = std::move(then);
    Q_EMIT wantedChanged();
}

void ScriptList::allow(const QStringList& paths) {
    std::vector<std::string> names(wanted_.size());
    std::ranges::transform(wanted_, names.begin(), &Wanted::name);
    const auto openAll = [paths, names, cancel = closing_.get_token()] {
        for (const QString& path : paths) {
            if (QFileInfo(path).isDir()) {
                openEntries(path.toStdString(), {}, cancel);
            } else {
                openScript(path.toStdString(), cancel);
            }
        }
        requireOpened(names);
        return true;
    };
    const auto then = std::exchange(afterOpening_, {});
    want({}, {});
    attemptInBackground(
        this, openAll,
        [this, then](bool) {
            workspace_.messages.clear();
            follow();
            if (then) then();
        },
        [this](const QString& problem) {
            workspace_.messages.reject(problem);
            Q_EMIT workspace_.setup.algorithmReplaced();  // The version that is there now can be picked.
        });
}

}  // namespace heuriscope::ui
