#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>

#include "ui/file_dialogs.hpp"
#include "ui/main_window.hpp"
#include "ui/models/format.hpp"
#include "ui/panels/lens_bar.hpp"
#include "ui/panels/transport_bar.hpp"
#include "ui/panels/watch_page.hpp"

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
    file->addSeparator();
    file->addAction(saveBest_);
    QMenu* pictures = file->addMenu("Save &picture");
    for (const FigureCard* card : watch_->cards()) pictures->addAction(card->saveAction());
    file->addSeparator();
    file->addAction("&Quit", this, &QWidget::close)->setShortcut(QKeySequence("Ctrl+Q"));
}

void MainWindow::fillRecentMenu(QMenu& menu) {
    menu.clear();
    for (const QString& path : preferences_.recentFiles) {
        menu.addAction(QString(path).replace('&', "&&"), this, [this, path] { open(path); });
    }
    if (menu.isEmpty()) menu.addAction("No files yet")->setEnabled(false);
}

void MainWindow::addRunMenu() {
    QMenu* run = menuBar()->addMenu("&Run");
    run->addActions(transport_->runActions());
    run->addSeparator();
    startFromBest_->setObjectName("startFromBest");
    startFromBest_->setShortcut(QKeySequence("Ctrl+Shift+R"));
    startFromFile_->setObjectName("startFromFile");
    for (QAction* action : {startFromBest_, startFromFile_}) {
        action->setEnabled(false);
        run->addAction(action);
    }
    connect(startFromBest_, &QAction::triggered, this,
            [this] { start(false, controller_.frame().snapshot->best); });
    connect(startFromFile_, &QAction::triggered, this,
            [this] { startFromFile(askForTour(this, saveFolder_)); });
}

void MainWindow::addOtherMenus() {
    menuBar()->setCornerWidget(lenses_);
    QMenu* view = menuBar()->addMenu("&View");
    view->addActions(lenses_->lensActions());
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
