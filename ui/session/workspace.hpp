#pragma once

#include <QTemporaryDir>

#include "ui/session/chart_axes.hpp"
#include "ui/session/companion_run.hpp"
#include "ui/session/drawing_history.hpp"
#include "ui/session/instance_opener.hpp"
#include "ui/session/jobs/race.hpp"
#include "ui/session/jobs/repeat_job.hpp"
#include "ui/session/launcher.hpp"
#include "ui/session/pacing.hpp"
#include "ui/session/preferences.hpp"
#include "ui/session/script_list.hpp"
#include "ui/session/study_list.hpp"
#include "ui/session/watch_layout.hpp"

namespace heuriscope::ui {

enum class WindowPage { watch, compare, studies, lessons };

/// All the window's state, and what opening something does to it. It needs no widget; the pages show it.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(Preferences remembered);

    /// Starts the remembered run, or the welcome if that cannot be had, slowly at first.
    void restoreLastRun();
    /// Takes the spec as the set-up, loads its instance and runs. The run is recorded to `record` if that is
    /// given, and otherwise with the others. A run file is shown as it ended.
    void launch(const RunSpec& spec, const QString& record = {});
    /// The same for a study's set-up: slowly at first, and on this machine's devices if need be.
    void launchFromStudy(RunSpec spec);
    /// Loads a file or a bundled instance, and runs with the set-up as it is. A run file is replayed, and a
    /// study or a lesson is shown. A table is previewed first.
    void open(const QString& source);
    /// The same for an instance that is known: a table is read as it was before.
    void pick(const QString& source) { load(source, opener.columnsOf(source)); }
    void paste(const QString& text);
    /// One of the recordings inside the program.
    void openExample(const QString& name, const QString& title);
    /// Runs on an instance that has been read.
    void adopt(const std::shared_ptr<const LoadedInstance>& loaded);

    /// A run that is still going gives way to the set-up's algorithm, so that the two never disagree.
    void runPickedAlgorithm();

    /// Whether the set-up is still the one that a newcomer is given.
    [[nodiscard]] bool hasWelcomeSetup() const;

    /// A race or repeats need the devices.
    void makeRoom();
    /// Stops all work, and saves the preferences with the set-up.
    void close();

    // In this order, so that files go only once nothing records to them.
    Preferences preferences;
    Messages messages;
    std::optional<QTemporaryDir> scratch;  ///< Holds the runs if the preferences name no folder.
    RunList runs;
    RunController controller;
    Pacing pacing{preferences.pace};
    ChartAxes watchAxes{preferences.axes};
    ChartAxes compareAxes;
    WatchLayout layout{preferences.panels};
    CompanionRun companion{controller};
    Timeline timeline{controller};
    Setup setup;
    Launcher launcher{setup, controller, timeline, runs, messages};
    Race race{runs};
    RepeatJob repeats{runs};
    StudyList studies{runs.folder().filePath("studies")};
    InstanceOpener opener;
    DrawingHistory drawings;
    ScriptList scripts{*this};
    QString exportFolder;           ///< Where a file was last saved.
    ParameterValues exportChoices;  ///< Those last made in the export dialog.

Q_SIGNALS:
    void pageWanted(heuriscope::ui::WindowPage page);
    void lessonWanted(const QString& path);
    /// One of a study's set-ups, under the study's text.
    void watchWanted(const heuriscope::Study& study, const heuriscope::RunSpec& spec);

private:
    /// What is to happen once the instance that is being loaded has come.
    struct Request {
        std::optional<RunSpec> spec;
        bool easesIn = false;
        bool isRemembered = false;  ///< Nobody asked for it, so it is opened quietly.
    };

    void prepareFor(const Scene& next);
    void connectOpener();
    void shareDevices();
    void load(const QString& source, const std::optional<std::string>& columns);
    void adoptRun(const RecordedRun& run);
    void openStudy(const QString& path);

    Request request_;
};

}  // namespace heuriscope::ui
