#pragma once

#include <QStackedWidget>

#include "ui/lessons/lesson_widgets.hpp"

namespace heuriscope::ui {

class DuelPage;
class HandTour;
class LessonPanel;
class LessonPlayer;
class Workspace;
struct LessonRecord;

/// The list of lessons, the lesson that is being taken, or you against the machine.
class LessonsPage : public QStackedWidget {
    Q_OBJECT

public:
    LessonsPage(Workspace& workspace);

    [[nodiscard]] LessonPlayer& player() const { return *player_; }
    [[nodiscard]] HandTour& hand() const { return *hand_; }
    /// Begins a tour by hand of the set-up's cities.
    [[nodiscard]] QAction* byHandAction() const { return byHand_; }

Q_SIGNALS:
    void compareWanted(const QStringList& paths);

protected:
    void showEvent(QShowEvent* event) override;
    bool event(QEvent* event) override;

private:
    QList<QAction*> makeFileActions();
    void fillList();
    void showPart(QWidget* part);
    void noteFinished(const LessonRecord& record);
    void saveCopy();
    void saveSlides();

    Workspace& workspace_;
    LessonPlayer* player_;
    HandTour* hand_;
    QWidget* list_;
    LessonPanel* panel_;
    QWidget* lesson_;
    DuelPage* duel_;
    QAction* byHand_;
    QHash<QString, QLabel*> scores_;  ///< By the lessons' files.
};

}  // namespace heuriscope::ui
