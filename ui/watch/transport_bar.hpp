#pragma once

#include <QFrame>
#include <functional>

class QLabel;

namespace heuriscope::ui {

class PaceControl;
class RunController;

/// Run, pause, step, stop and pace, and a word on what the run is doing.
class TransportBar : public QFrame {
    Q_OBJECT

public:
    /// Step first tries `stepWithin`, which returns whether it had a step of its own to take.
    TransportBar(RunController& controller, QWidget* pages, QAction* open, std::function<bool()> stepWithin);

    [[nodiscard]] QList<QAction*> runActions() const { return {run_, step_, stop_, restart_}; }
    [[nodiscard]] PaceControl& pace() const { return *pace_; }

    /// Shown until the run's state next changes.
    void showNotice(const QString& text);
    void showState();

Q_SIGNALS:
    void startRequested(bool paused);

private:
    QAction* addRunAction(const QString& id, const QString& text, const QKeySequence& key,
                          void (TransportBar::*act)());
    void toggle();
    void step();
    void stop();
    void restart();
    [[nodiscard]] QString describeState() const;

    RunController& controller_;
    std::function<bool()> stepWithin_;
    QAction* run_;
    QAction* step_;
    QAction* stop_;
    QAction* restart_;
    PaceControl* pace_;
    QLabel* state_;
};

}  // namespace heuriscope::ui
