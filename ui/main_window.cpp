#include "ui/main_window.hpp"

#include <QBoxLayout>
#include <QDragEnterEvent>
#include <QMimeData>

#include "engine/problems/routing/reading.hpp"
#include "ui/compare/compare_page.hpp"
#include "ui/compare/run_panel.hpp"
#include "ui/exports.hpp"
#include "ui/setup/setup_panel.hpp"
#include "ui/studies/study_page.hpp"
#include "ui/studies/study_panel.hpp"
#include "ui/support/format.hpp"
#include "ui/watch/pace_control.hpp"
#include "ui/watch/routes/draw_view.hpp"
#include "ui/watch/timeline_bar.hpp"
#include "ui/watch/transport_bar.hpp"
#include "ui/watch/watch_page.hpp"
#include "ui/widgets/banner.hpp"
#include "ui/widgets/file_dialogs.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

QString droppedFile(const QMimeData& dropped) {
    return dropped.hasUrls() ? dropped.urls().front().toLocalFile() : QString();
}

/// Accepting a proposed move would let a file manager delete the file.
void acceptAsCopy(QDropEvent& event) {
    event.setDropAction(Qt::CopyAction);
    event.accept();
}

/// In the order of Page.
KeyedTabs* makePages() {
    auto* pages = new KeyedTabs("pages", "Page");
    pages->addKeyedTab("Watch", "One run, as it goes", QKeySequence("Alt+W"));
    pages->addKeyedTab("Compare", "All runs, against each other", QKeySequence("Alt+C"));
    pages->addKeyedTab("Studies", "Speedups, sweeps, tuning and lessons", QKeySequence("Alt+S"));
    return pages;
}

}  // namespace

MainWindow::MainWindow(Preferences preferences)
    : preferences_(std::move(preferences)),
      runs_(preferences_.runsFolder.isEmpty() ? scratch_.emplace().path() : preferences_.runsFolder),
      open_(makeAction(this, "open", "&Open…", QKeySequence::Open)),
      startFromFile_(makeAction(this, "startFromFile", "Start from a &tour…")),
      startFromBest_(
          makeAction(this, "startFromBest", "Start from this run's &best", QKeySequence("Ctrl+Shift+R"))),
      exports_(new Exports(this, controller_, timeline_,
                           [this] {
                               if (compare_->isVisible()) return compare_->runsOnShow();
                               const int row = runs_.rowOf(controller_.path());
                               return std::vector{
                                   row >= 0
                                       ? runs_.runs()[row]
                                       : ListedRun{.path = {}, .title = "Run", .frame = controller_.frame()}};
                           })),
      pages_(makePages()),
      views_(new ViewTabs),
      transport_(new TransportBar(controller_, pages_, open_, [this] { return stepWithin(); })),
      setup_(new SetupPanel),
      runPanel_(new RunPanel(runs_, race_, repeats_)),
      banner_(new Banner),
      watch_(new WatchPage),
      timelineBar_(new TimelineBar(timeline_, controller_)),
      compare_(new ComparePage(runs_, *runPanel_)),
      studyPanel_(new StudyPanel(studies_, [this] { return studyBasis(); })),
      study_(new StudyPage(studies_, *studyPanel_)) {
    applyTheme(preferences_.theme);
    setWindowTitle("Heuriscope");
    setWindowIcon(QIcon(":/icons/heuriscope.svg"));
    setAcceptDrops(true);
    layOutPanels();
    addFileMenu();
    addRunMenu();
    addOtherMenus();
    addDrawingActions();
    showPage(Page::watch);
    if (!restoreGeometry(preferences_.geometry)) resize(1280, 720);
    watch_->restore(preferences_);
    transport_->pace().setPace(preferences_.pace);
    controller_.watch(watch_->probes());
    connectPanels();
    connectModels();
    connectOpener();
    connectStudies();
}

void MainWindow::layOutPanels() {
    auto* stage = new QVBoxLayout;
    stage->setContentsMargins(10, 10, 10, 8);
    stage->setSpacing(8);
    stage->addWidget(banner_);
    stage->addWidget(watch_, 1);
    stage->addWidget(timelineBar_);
    stage->addWidget(compare_, 1);
    stage->addWidget(study_, 1);
    auto* row = new QHBoxLayout;
    row->addWidget(setup_);
    row->addWidget(runPanel_);
    row->addWidget(studyPanel_);
    row->addLayout(stage, 1);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(transport_);
    column->addLayout(row, 1);
}

void MainWindow::connectPanels() {
    connect(open_, &QAction::triggered, this, [this] {
        const QString path = askForInstance(this, QFileInfo(preferences_.recentFiles.value(0)).path());
        if (!path.isEmpty()) open(path);
    });
    for (const auto* cards : {&watch_->cards(), &compare_->cards()}) {
        for (FigureCard* card : *cards)
            connect(card->saveAction(), &QAction::triggered, this,
                    [this, card] { exports_->savePicture(*card->figure()); });
    }
    connect(pages_, &QTabBar::currentChanged, this, [this](int page) { showPage(static_cast<Page>(page)); });
    connect(views_, &QTabBar::currentChanged, this, &MainWindow::changeTab);
    connect(setup_, &SetupPanel::runRequested, this, &MainWindow::submit);
    connect(setup_, &SetupPanel::tuned, this, &MainWindow::tune);
    connect(transport_, &TransportBar::startRequested, this, [this](bool paused) { start(paused); });
    connect(timelineBar_, &TimelineBar::forkRequested, this, [this] { goOn(Recording::Start::fork); });
    connect(timelineBar_, &TimelineBar::resumeRequested, this, [this] { goOn(Recording::Start::resume); });
    connect(&watch_->canvas(), &DrawView::drawn, &drawings_, &DrawingHistory::draw);
    connect(runPanel_, &RunPanel::workStarted, &controller_, &RunController::pause);
    connect(runPanel_, &RunPanel::watchRequested, this,
            [this](const QString& path) { path == controller_.path() ? showPage(Page::watch) : open(path); });
    connect(exports_, &Exports::noticed, transport_, &TransportBar::showNotice);
    connect(exports_, &Exports::failed, this, &MainWindow::reject);
}

void MainWindow::connectModels() {
    runs_.watch(controller_);
    connect(&timeline_, &Timeline::frameChanged, this, &MainWindow::showFrame);
    connect(&timeline_, &Timeline::moved, this, &MainWindow::showLiveParameters);
    connect(&timeline_, &Timeline::changed, this, [this] {
        using Reach = SetupPanel::Reach;
        setup_->setReach(timeline_.isRewound()
                             ? Reach::fork
                             : (controller_.phase() == Phase::ended ? Reach::nextRun : Reach::thisRun));
    });
    connect(&companion_, &RunController::frameChanged, watch_, &WatchPage::setCompanionFrame);
    connect(&drawings_, &DrawingHistory::turned, this, &MainWindow::carryOn);
    connect(&controller_, &RunController::ended, this, [this] {
        const auto& [scene, run, latest] = controller_.frame();
        const std::string road = run && scene->problem.as<RoutingProblem>()
                                     ? describeMissingRoad(scene->routing(), run->best.tour)
                                     : "";
        if (!road.empty())
            banner_->report(toQString("No route was found that avoids the missing roads: " + road + '.'));
    });
    connect(&controller_, &RunController::failed, this, &MainWindow::fail);
    connect(&controller_, &RunController::warned, this, [this](const QString& message) {
        fail(message, false);  // The search goes on, as after a full disk.
        showLiveParameters();  // In place of any that were refused.
    });
    connect(&companion_, &RunController::failed, banner_, &Banner::report);
    connect(&timeline_, &Timeline::failed, this, &MainWindow::reject);
    connect(&runs_, &RunList::failed, this, &MainWindow::reject);
    connect(&race_, &Race::failed, this, &MainWindow::reject);
    connect(&repeats_, &RepeatJob::failed, this, &MainWindow::reject);
    connect(&drawings_, &DrawingHistory::failed, this, &MainWindow::reject);
}

void MainWindow::showPage(Page page) {
    const QSignalBlocker quietly(pages_);
    pages_->setCurrentIndex(static_cast<int>(page));
    // The first of each takes the keyboard.
    const std::array<QList<QWidget*>, 3> parts{
        {{watch_, setup_, timelineBar_}, {runPanel_, compare_}, {studyPanel_, study_}}};
    const QList<QWidget*>& shown = parts[static_cast<int>(page)];
    if (page == Page::compare && runPanel_->pickedRows().empty()) runPanel_->pick({controller_.path()});
    // Hiding comes first, or the window would grow to hold both.
    for (const QList<QWidget*>& widgets : parts) {
        for (QWidget* widget : widgets) {
            if (&widgets != &shown) widget->hide();
        }
    }
    for (QWidget* widget : shown) widget->show();
    views_->setVisible(page == Page::watch);
    shown.front()->setFocus();
}

void MainWindow::changeTab() {
    const ViewTab tab = views_->current();
    watch_->setTab(tab);
    controller_.watch(watch_->probes());
    if (!views_->hasFocus()) showPage(Page::watch);
    companion_.setWanted(tab == ViewTab::pair);
}

void MainWindow::showFrame(const Frame& frame) {
    startFromFile_->setEnabled(frame.scene->problem.as<RoutingProblem>() != nullptr);
    startFromBest_->setEnabled(frame.snapshot && !frame.snapshot->best.tour.empty());
    watch_->setFrame(frame);
    if (frame.snapshot) setup_->showChosen(frame.snapshot->spec);
}

bool MainWindow::stepWithin() {
    if ((controller_.phase() == Phase::paused || timeline_.isRewound()) && watch_->showNextMove())
        return true;
    if (!timeline_.isRewound()) return false;
    timeline_.stopPlaying();
    timeline_.seek(timeline_.place() + 1);
    return true;
}

void MainWindow::fail(const QString& message, bool badInput) {
    banner_->report(message);
    Q_EMIT failed(message, badInput);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    controller_.stop();
    companion_.stop();
    race_.stop();
    repeats_.cancel();
    studies_.job().cancel();
    try {
        if (setup_->loaded()) preferences_.spec = setup_->spec();
    } catch (const InputError&) {
        if (controller_.frame().scene) preferences_.spec = controller_.spec();  // The last that was right.
    }
    preferences_.spec.start.clear();
    preferences_.spec.edits.clear();
    preferences_.theme = theme().kind;
    preferences_.pace = transport_->pace().chosenPace();
    preferences_.geometry = saveGeometry();
    watch_->store(preferences_);
    preferences_.save();
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty()) acceptAsCopy(*event);
}

void MainWindow::dropEvent(QDropEvent* event) {
    const QString path = droppedFile(*event->mimeData());
    path.endsWith(".tour", Qt::CaseInsensitive) ? startFromFile(path) : open(path);
    acceptAsCopy(*event);
}

}  // namespace heuriscope::ui
