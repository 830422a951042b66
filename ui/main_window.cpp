#include "ui/main_window.hpp"

#include <QBoxLayout>
#include <QDir>
#include <QDragEnterEvent>
#include <QFileInfo>
#include <QMimeData>

#include "engine/io/files.hpp"
#include "engine/io/point_file.hpp"
#include "engine/io/tour_file.hpp"
#include "ui/file_dialogs.hpp"
#include "ui/models/format.hpp"
#include "ui/panels/banner.hpp"
#include "ui/panels/lens_bar.hpp"
#include "ui/panels/pace_control.hpp"
#include "ui/panels/setup_panel.hpp"
#include "ui/panels/transport_bar.hpp"
#include "ui/panels/watch_page.hpp"
#include "ui/theme/icons.hpp"
#include "ui/views/figure_export.hpp"

namespace heuriscope::ui {
namespace {

QAction* makeAction(QObject* parent, const QString& id, const QString& text, const QKeySequence& key) {
    auto* action = new QAction(themedIcon(id), text, parent);
    action->setObjectName(id);
    action->setShortcut(key);
    return action;
}

QString droppedFile(const QMimeData& dropped) {
    return dropped.hasUrls() ? dropped.urls().front().toLocalFile() : QString();
}

/// Accepting a proposed move would let a file manager delete the file.
void acceptAsCopy(QDropEvent& event) {
    event.setDropAction(Qt::CopyAction);
    event.accept();
}

/// Files are remembered by their full path, since the next start may be from another folder.
QString lastingName(const QString& source) {
    const QFileInfo file(source);
    return file.isFile() ? file.absoluteFilePath() : source;
}

}  // namespace

MainWindow::MainWindow(Preferences preferences)
    : preferences_(std::move(preferences)),
      open_(makeAction(this, "open", "&Open…", QKeySequence::Open)),
      saveBest_(makeAction(this, "save", "&Save tour…", QKeySequence::Save)),
      startFromFile_(new QAction("Start from a &tour…", this)),
      startFromBest_(new QAction("Start from this run's &best", this)),
      lenses_(new LensBar),
      transport_(new TransportBar(controller_, open_, [this] { return watch_->showNextMove(); })),
      setup_(new SetupPanel),
      banner_(new Banner),
      watch_(new WatchPage) {
    applyTheme(preferences_.theme);
    setWindowTitle("Heuriscope");
    setWindowIcon(QIcon(":/icons/heuriscope.svg"));
    setAcceptDrops(true);
    layOutPanels();
    addFileMenu();
    addRunMenu();
    addOtherMenus();
    if (!restoreGeometry(preferences_.geometry)) resize(1280, 720);
    watch_->restore(preferences_);
    transport_->pace().setPace(preferences_.pace);
    saveBest_->setEnabled(false);

    connect(open_, &QAction::triggered, this, [this] {
        const QString path = askForInstance(this, QFileInfo(preferences_.recentFiles.value(0)).path());
        if (!path.isEmpty()) open(path);
    });
    connect(saveBest_, &QAction::triggered, this, &MainWindow::saveBest);
    for (FigureCard* card : watch_->cards()) {
        connect(card->saveAction(), &QAction::triggered, this,
                [this, card] { savePicture(*card->figure()); });
    }
    connect(setup_, &SetupPanel::instancePicked, this, &MainWindow::open);
    connect(setup_, &SetupPanel::runRequested, this, [this] { start(false); });
    connect(transport_, &TransportBar::startRequested, this, [this](bool paused) { start(paused); });
    connect(lenses_, &QTabBar::currentChanged, this, &MainWindow::changeLens);
    connect(&companion_, &RunController::frameChanged, watch_, &WatchPage::setCompanionFrame);
    connect(&companion_, &RunController::failed, banner_, &Banner::report);
    connect(&opener_, &InstanceOpener::opened, this, &MainWindow::adopt);
    connect(&opener_, &InstanceOpener::failed, this, &MainWindow::refuse);
    connect(&controller_, &RunController::frameChanged, this, &MainWindow::showFrame);
    connect(&controller_, &RunController::failed, this, &MainWindow::fail);
}

void MainWindow::layOutPanels() {
    auto* stage = new QVBoxLayout;
    stage->setContentsMargins(10, 10, 10, 10);
    stage->setSpacing(10);
    stage->addWidget(banner_);
    stage->addWidget(watch_, 1);
    setCentralWidget(new QWidget);
    auto* grid = new QGridLayout(centralWidget());
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(transport_, 0, 0, 1, 2);
    grid->addWidget(setup_, 1, 0);
    grid->addLayout(stage, 1, 1);
    grid->setRowStretch(1, 1);
    watch_->setFocus();
}

void MainWindow::welcome() {
    launch(preferences_.spec);
    welcoming_ = true;
}

void MainWindow::launch(const RunSpec& spec) {
    setup_->setSpec(spec);
    load(toQString(spec.instance));
    launching_ = spec;
}

void MainWindow::open(const QString& source) {
    load(source);
    launching_.reset();
}

void MainWindow::load(const QString& source) {
    welcoming_ = false;
    transport_->showNotice("Opening " + QFileInfo(source).fileName() + "…");
    opener_.open(lastingName(source));
}

void MainWindow::adopt(std::shared_ptr<const LoadedInstance> loaded) {
    const QString source = toQString(loaded->source);
    const bool isFile = QFileInfo(source).isAbsolute();
    const bool pickedFunction = !loaded->instance && !launching_;
    if (isFile) preferences_.addRecentFile(source);
    setup_->setLoaded(std::move(loaded));
    if (launching_) {
        setup_->setSpec(*launching_);
    } else {
        // A file opens with the objective that it was published for.
        setup_->suitNewInstance(!isFile);
    }
    start(false, launching_ ? launching_->start : Tour{});
    // Flat out, a population would be on the optimum before the first frame.
    if (welcoming_ || pickedFunction) transport_->pace().easeIn();
}

void MainWindow::refuse(const QString& message) {
    transport_->showState();
    if (!welcoming_ || preferences_.spec == demoSpec()) return fail(message, true);
    preferences_.spec = demoSpec();  // The remembered file has gone.
    welcome();
}

void MainWindow::start(bool paused, Tour first) {
    if (!setup_->loaded()) return fail("Pick an instance on the left first, or open a file.", true);
    try {
        const RunSpec fields = setup_->spec();
        RunSpec spec = fields;
        spec.start = std::move(first);
        validate(spec);
        auto scene = makeScene(spec, setup_->loaded());
        validateStart(spec, scene->problem);
        lenses_->offerFor(*scene);
        setWindowTitle(toQString(scene->problem.name()) + " – Heuriscope");
        banner_->hide();
        transport_->pace().finishEasing();
        controller_.start(spec, std::move(scene), paused);
        setup_->setStarted(fields);
        watch_->setFocus();  // Out of any field, so that Space pauses.
    } catch (const InputError& error) {
        transport_->showState();
        fail(error.what(), true);
    }
}

void MainWindow::startFromFile(const QString& path) {
    if (path.isEmpty()) return;
    try {
        if (!setup_->loaded() || !setup_->loaded()->instance)
            throw InputError("open the instance first, and then its tour");
        start(false,
              parseTour(readFile(path.toStdString()), path.toStdString(), setup_->loaded()->instance->size));
    } catch (const InputError& error) {
        fail(error.what(), true);
    }
}

void MainWindow::changeLens() {
    const Lens lens = lenses_->lens();
    controller_.setInterest({lens == Lens::moves, lens == Lens::swarm});
    watch_->setLens(lens);
    if (!lenses_->hasFocus()) watch_->setFocus();
    companion_.setWanted(lens == Lens::pair);
}

void MainWindow::showFrame(const Frame& frame) {
    startFromFile_->setEnabled(frame.scene->problem.routing() != nullptr);
    startFromBest_->setEnabled(frame.snapshot && !frame.snapshot->best.empty());
    watch_->setFrame(frame);
    saveBest_->setEnabled(frame.snapshot != nullptr);
    saveBest_->setText(frame.scene->problem.function() != nullptr ? "&Save best point…" : "&Save tour…");
    if (frame.snapshot) setup_->showChosen(frame.snapshot->spec);
}

void MainWindow::fail(const QString& message, bool badInput) {
    banner_->report(message);
    Q_EMIT failed(message, badInput);
}

void MainWindow::saveBest() {
    const Frame& frame = controller_.frame();
    const bool isPoint = frame.scene->problem.function() != nullptr;
    const QString path = isPoint ? askWhereToSavePoint(this, suggestPath(".csv"))
                                 : askWhereToSaveTour(this, suggestPath(".tour"));
    save(path, [&] {
        if (!frame.snapshot || (isPoint ? frame.snapshot->x.empty() : frame.snapshot->best.empty()))
            throw InputError("there is nothing to save yet");
        writeFile(path.toStdString(), isPoint ? formatPoint(frame.snapshot->x)
                                              : formatTour(frame.scene->routing(), frame.snapshot->best));
    });
}

void MainWindow::savePicture(Figure& figure) {
    const QString path = askWhereToSavePicture(this, suggestPath("-" + figure.objectName() + ".png"));
    save(path, [&] { exportFigure(figure, path); });
}

void MainWindow::save(const QString& path, const std::function<void()>& write) {
    if (path.isEmpty()) return;
    try {
        write();
        saveFolder_ = QFileInfo(path).path();
        transport_->showNotice("Saved " + QFileInfo(path).fileName());
    } catch (const InputError& error) {
        fail(error.what(), true);
    }
}

QString MainWindow::suggestPath(const QString& ending) const {
    return QDir(saveFolder_)
        .filePath(toQString(controller_.frame().scene->problem.name()).replace(':', '-') + ending);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    controller_.stop();
    companion_.stop();
    try {
        if (setup_->loaded()) preferences_.spec = setup_->spec();
    } catch (const InputError&) {
        if (controller_.frame().scene) preferences_.spec = controller_.spec();  // The last that was right.
    }
    preferences_.spec.start.clear();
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
