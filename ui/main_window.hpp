#pragma once

#include <QMainWindow>

#include "ui/session/workspace.hpp"

namespace heuriscope::ui {

class ComparePage;
class Exports;
class KeyedTabs;
class LessonsPage;
class OpenActions;
class Presenter;
class RunPanel;
class SetupPanel;
class StudyPage;
class StudyPanel;
class TimelineBar;
class TransportBar;
class WatchPage;

/// Lays out the pages and menus over one workspace.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Preferences preferences);

    [[nodiscard]] Workspace& workspace() { return workspace_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addFileMenu();
    void addOtherMenus();
    void showPage(WindowPage page);
    /// Shows the parts that the page and the layout ask for.
    void arrange();
    void choosePrimaryButton();

    Workspace workspace_;
    KeyedTabs* pages_;
    QAction* present_;
    OpenActions* opening_;
    SetupPanel* setup_;
    WatchPage* watch_;
    TimelineBar* timeline_;
    TransportBar* transport_;
    RunPanel* runPanel_;
    ComparePage* compare_;
    StudyPanel* studyPanel_;
    StudyPage* study_;
    LessonsPage* lessons_;
    Exports* exports_;
    QWidget* presentPanel_;
    Presenter* presenter_;
    QLayout* stage_;
};

}  // namespace heuriscope::ui
