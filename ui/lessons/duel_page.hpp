#pragma once

#include "ui/lessons/lesson_widgets.hpp"
#include "ui/session/lessons/rival.hpp"

namespace heuriscope::ui {

class HandView;

/// You against the machine: a tour by hand, and an algorithm that races it or improves it.
class DuelPage : public QWidget {
    Q_OBJECT

public:
    DuelPage(Workspace& workspace, HandTour& hand, Rival& rival);

    /// Begins a tour of the first lesson's cities, unless there is one already.
    void prepare();
    /// Begins a tour of the set-up's cities. False if the messages say why it cannot.
    bool takeSetUp();

Q_SIGNALS:
    void left();
    void compareWanted(const QStringList& paths);

private:
    QWidget* makePanel();
    bool begin(const RunSpec& problem, const std::shared_ptr<const LoadedInstance>& loaded);
    void takeChoices();
    void showChoices();
    void showState();
    [[nodiscard]] const Algorithm& algorithm() const;

    Workspace& workspace_;
    HandTour& hand_;
    Rival& rival_;
    HandView* view_;
    QComboBox* cities_;
    QComboBox* objective_;
    QComboBox* algorithm_;
    QPushButton* finish_;
    QPushButton* race_;
    QPushButton* improve_;
    QPushButton* compare_;
    QLabel* verdict_;
    std::vector<std::shared_ptr<const LoadedInstance>> offered_;
};

}  // namespace heuriscope::ui
