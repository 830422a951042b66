#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>

#include "ui/compare/compare_page.hpp"
#include "ui/exports.hpp"
#include "ui/main_window.hpp"
#include "ui/setup/dialogs/generate_dialog.hpp"
#include "ui/support/format.hpp"
#include "ui/watch/timeline_bar.hpp"
#include "ui/watch/transport_bar.hpp"
#include "ui/watch/view_tabs.hpp"
#include "ui/watch/watch_page.hpp"
#include "ui/widgets/file_dialogs.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

void addThemeChoices(QMenu& menu) {
    auto* group = new QActionGroup(&menu);
    for (const auto& choice : kThemeNames) {
        const QString name = toQString(choice.name);
        QAction* action = menu.addAction("&" + name.left(1).toUpper() + name.mid(1) + " theme");
        action->setObjectName(name + "Theme");
        action->setShortcut(QKeySequence("Ctrl+" + QString::number(group->actions().size() + 1)));
        action->setCheckable(true);
        action->setChecked(choice.value == theme().kind);
        group->addAction(action);
        QObject::connect(action, &QAction::triggered, [kind = choice.value] { applyTheme(kind); });
    }
}

void showAbout(QWidget* parent) {
    QMessageBox::about(
        parent, "About Heuriscope",
        "<h3>Heuriscope " + QApplication::applicationVersion() +
            "</h3><p>Watch, tune and teach GPU metaheuristics.</p><p>The source is under the MIT "
            "licence. This program uses Qt Charts, and so falls under the GNU GPL, version 3.</p>");
}

}  // namespace

void MainWindow::addFileMenu() {
    QMenu* file = menuBar()->addMenu("&File");
    file->addAction(open_);
    QMenu* recent = file->addMenu("Open &recent");
    recent->setObjectName("recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecentMenu(*recent); });
    fillExampleMenu(*file->addMenu("Open a GPU r&ecording"));
    file->addAction(makeAction(this, "getBenchmarks", "Get &benchmark instances…"));
    connect(file->actions().back(), &QAction::triggered, this, [this] { browse(true); });
    file->addAction(makeAction(this, "paste", "Paste cities or a matri&x", QKeySequence::Paste));
    connect(file->actions().back(), &QAction::triggered, this, &MainWindow::paste);
    QAction* generate =
        makeAction(this, "generate", "&Generate…", QKeySequence("Ctrl+N"), "Make an instance to draw on");
    file->addAction(generate);
    watch_->addDrawingAction(generate);
    connect(generate, &QAction::triggered, this, [this] {
        if (auto instance = askForGeneratedInstance(this)) drawings_.replace(std::move(*instance));
    });
    file->addSeparator();
    file->addActions(exports_->actions());
    auto* pictures = new QMenu("Save &picture", file);
    file->insertMenu(exports_->actions().back(), pictures);
    file->insertSeparator(exports_->actions().back());
    for (const auto* cards : {&watch_->cards(), &compare_->cards()}) {
        for (const FigureCard* card : *cards) pictures->addAction(card->saveAction());
    }
    file->addSeparator();
    file->addAction("&Quit", this, &QWidget::close)->setShortcut(QKeySequence("Ctrl+Q"));
}

void MainWindow::fillRecentMenu(QMenu& menu) {
    menu.clear();
    for (const QString& path : preferences_.recentFiles) {
        menu.addAction(menuText(path), this, [this, path] { open(path); });
    }
    if (menu.isEmpty()) menu.addAction("No files yet")->setEnabled(false);
}

void MainWindow::fillExampleMenu(QMenu& menu) {
    menu.setObjectName("examples");
    for (const auto& [name, title] : {std::pair{"latency-1000-cities.hsrun", "Minimum latency, 1,000 cities"},
                                      {"tsp-2000-cities.hsrun", "TSP, 2,000 cities"}})
        menu.addAction(title, this, [this, name = name, title = title] { openExample(name, title); });
}

void MainWindow::addDrawingActions() {
    QAction* undo = makeAction(this, "undo", "Undo", QKeySequence::Undo);
    QAction* redo = makeAction(this, "redo", "Redo", QKeySequence("Ctrl+Shift+Z"));
    for (QAction* action : {exports_->saveInstanceAction(), undo, redo}) watch_->addDrawingAction(action);
    const auto showHistory = [this, undo, redo] {
        undo->setEnabled(drawings_.canUndo());
        redo->setEnabled(drawings_.canRedo());
    };
    connect(undo, &QAction::triggered, &drawings_, &DrawingHistory::undo);
    connect(redo, &QAction::triggered, &drawings_, &DrawingHistory::redo);
    connect(&drawings_, &DrawingHistory::historyChanged, this, showHistory);
    showHistory();
}

void MainWindow::addRunMenu() {
    QMenu* run = menuBar()->addMenu("&Run");
    run->addActions(transport_->runActions());
    run->addSeparator();
    run->addActions(timelineBar_->timelineActions());
    run->addSeparator();
    for (QAction* action : {startFromBest_, startFromFile_}) {
        action->setEnabled(false);
        run->addAction(action);
    }
    connect(startFromBest_, &QAction::triggered, this,
            [this] { start(false, timeline_.frame().snapshot->best.tour); });
    connect(startFromFile_, &QAction::triggered, this,
            [this] { startFromFile(askForTour(this, exports_->folder())); });
}

void MainWindow::addOtherMenus() {
    menuBar()->setCornerWidget(views_);
    QMenu* view = menuBar()->addMenu("&View");
    view->addActions(pages_->tabActions());
    view->addSeparator();
    view->addActions(views_->tabActions());
    view->addSeparator();
    view->addActions(watch_->zoomActions());
    view->addSeparator();
    addThemeChoices(*view);
    view->addSeparator();
    view->addAction("Full &screen", this, [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); })
        ->setShortcut(Qt::Key_F11);

    menuBar()->addMenu("&Help")->addAction("&About Heuriscope", this, [this] { showAbout(this); });
}

}  // namespace heuriscope::ui
