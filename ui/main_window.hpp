#pragma once

#include <QMainWindow>
#include <QTemporaryDir>

#include "ui/session/companion_run.hpp"
#include "ui/session/drawing_history.hpp"
#include "ui/session/instance_opener.hpp"
#include "ui/session/jobs/race.hpp"
#include "ui/session/jobs/repeat_job.hpp"
#include "ui/session/preferences.hpp"
#include "ui/session/runs/timeline.hpp"
#include "ui/session/study_list.hpp"

namespace heuriscope::ui {

class Banner;
class ComparePage;
class Exports;
class KeyedTabs;
class ViewTabs;
class RunPanel;
class SetupPanel;
class StudyPage;
class StudyPanel;
class TimelineBar;
class TransportBar;
class WatchPage;
struct StudyBasis;

/// Joins the panels to the run. What they show and how is their own business.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Preferences preferences);

    /// Starts the remembered run, or the demo if that cannot be had, slowly at first.
    void welcome();
    /// Sets the fields from the spec, loads its instance and runs. The run is recorded to `record` if that is
    /// given, and otherwise with the others. A run file is shown as it ended.
    void launch(const RunSpec& spec, const QString& record = {});
    /// Loads a file or a bundled instance, and runs with the fields as they are. A run file is replayed, and
    /// a study is shown. A table is previewed first.
    void open(const QString& source);

    [[nodiscard]] const RunController& controller() const { return controller_; }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] const RunList& runs() const { return runs_; }
    [[nodiscard]] const StudyList& studies() const { return studies_; }

Q_SIGNALS:
    /// The banner shows it too.
    void failed(const QString& message, bool badInput);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum class Page { watch, compare, studies };

    // main_window.cpp
    void layOutPanels();
    void connectPanels();
    void connectModels();
    void showPage(Page page);
    void changeTab();
    void showFrame(const Frame& frame);
    bool stepWithin();
    void fail(const QString& message, bool badInput = true);
    void reject(const QString& message) { fail(message); }

    // main_window_menus.cpp
    void addFileMenu();
    void addRunMenu();
    void addOtherMenus();
    void addDrawingActions();
    void fillRecentMenu(QMenu& menu);
    void fillExampleMenu(QMenu& menu);

    // main_window_instances.cpp: the ways to an instance.
    void connectOpener();
    void pick(const QString& source);
    void load(const QString& source, const std::optional<std::string>& columns);
    void paste();
    void previewTable(const TablePreview& table);
    void offerTour(const QString& source, const Tour& tour);
    void browse(bool fetching);

    // main_window_studies.cpp
    void connectStudies();
    [[nodiscard]] StudyBasis studyBasis() const;
    void openStudy(const QString& path);

    // main_window_runs.cpp: every way in which a run comes to be on show.
    void adopt(const std::shared_ptr<const LoadedInstance>& loaded);
    void adoptRun(const RecordedRun& run);
    void openExample(const QString& name, const QString& title);
    void refuse(const QString& message);
    void submit();
    void tune();
    void start(bool paused, Tour first = {}, std::vector<Edit> edits = {});
    void startFromFile(const QString& path);
    void goOn(Recording::Start how);
    void carryOn(const DrawingHistory::Entry& page, bool related);
    void begin(const RunSpec& spec, std::shared_ptr<const Scene> scene, bool paused,
               const Recording& recording);
    void suitRun();
    void showLiveParameters();

    Preferences preferences_;
    // In this order, so that files go only once nothing records to them.
    std::optional<QTemporaryDir> scratch_;
    RunList runs_;
    RunController controller_;
    CompanionRun companion_{controller_};
    Timeline timeline_{controller_};
    Race race_{runs_};
    RepeatJob repeats_{runs_};
    StudyList studies_{runs_.folder().filePath("studies")};
    InstanceOpener opener_;
    DrawingHistory drawings_;

    QAction* open_;
    QAction* startFromFile_;
    QAction* startFromBest_;
    Exports* exports_;
    KeyedTabs* pages_;
    ViewTabs* views_;
    TransportBar* transport_;
    SetupPanel* setup_;
    RunPanel* runPanel_;
    Banner* banner_;
    WatchPage* watch_;
    TimelineBar* timelineBar_;
    ComparePage* compare_;
    StudyPanel* studyPanel_;
    StudyPage* study_;

    std::optional<RunSpec> launching_;  ///< The spec whose instance is being loaded, if it came with one.
    QString recordNextTo_;
    QString draft_;  ///< The run that the last stroke of drawing began, which the next replaces.
    bool welcoming_ = false;
    bool easing_ = false;  ///< Whether the run whose instance is being loaded begins slowly.
};

}  // namespace heuriscope::ui
