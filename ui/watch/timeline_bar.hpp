#pragma once

#include <QFrame>

#include "ui/session/workspace.hpp"

class QLabel;

namespace heuriscope::ui {

class TimelineSlider;

/// Scrubs and plays the run on show, and offers to fork or resume it.
class TimelineBar : public QFrame {
public:
    explicit TimelineBar(Workspace& workspace);

    /// Play, back, forward, fork and resume.
    [[nodiscard]] QList<QAction*> timelineActions() const { return {play_, back_, forward_, fork_, resume_}; }
    [[nodiscard]] QAction* backAction() const { return back_; }

private:
    void showState();

    Timeline& timeline_;
    const RunController& controller_;
    QAction* play_;
    QAction* back_;
    QAction* forward_;
    QAction* fork_;
    QAction* resume_;
    QLabel* origin_;
    TimelineSlider* slider_;
    QLabel* moment_;
};

}  // namespace heuriscope::ui
