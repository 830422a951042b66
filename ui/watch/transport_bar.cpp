#include "ui/watch/transport_bar.hpp"

#include <QAction>
#include <QHBoxLayout>

#include "ui/session/workspace.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/icons.hpp"
#include "ui/watch/pace_control.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

TransportBar::TransportBar(Workspace& workspace, QWidget* pages, QAction* open,
                           std::function<bool()> stepWithin)
    : controller_(workspace.controller),
      launcher_(workspace.launcher),
      stepWithin_(std::move(stepWithin)),
      run_(makeAction(this, "run", "Run", Qt::Key_Space)),
      step_(makeAction(this, "step", "Step", Qt::Key_Period)),
      stop_(makeAction(this, "stop", "Stop", QKeySequence("Ctrl+."))),
      restart_(makeAction(this, "restart", "Restart", QKeySequence("Ctrl+R"))),
      pace_(new PaceControl),
      state_(makeElidingLabel("state")) {
    setObjectName("transport");
    run_->setToolTip("Run or pause (Space)");
    run_->setIconVisibleInMenu(false);
    state_->setObjectName("state");
    state_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 14, 6);
    row->setSpacing(4);
    row->addWidget(pages, 0, Qt::AlignVCenter);
    row->addSpacing(10);
    row->addWidget(makeButton(open, Qt::ToolButtonTextBesideIcon));
    row->addSpacing(14);
    for (QAction* action : runActions()) {
        QToolButton* button = makeButton(action, Qt::ToolButtonTextBesideIcon);
        if (action == run_) button->setProperty("class", "primary");
        row->addWidget(button);
    }
    row->addSpacing(18);
    row->addWidget(pace_);
    row->addWidget(state_, 1);

    connect(run_, &QAction::triggered, this, &TransportBar::toggle);
    connect(step_, &QAction::triggered, this, &TransportBar::step);
    connect(stop_, &QAction::triggered, &controller_, &RunController::stop);
    connect(restart_, &QAction::triggered, this, [this] { launcher_.start(); });
    connect(&controller_, &RunController::stateChanged, this, &TransportBar::showState);
    connect(&controller_, &RunController::settingUp, this, [this](double seconds, double share) {
        state_->setText(describeState() + QString(" %1 s").arg(static_cast<int>(seconds)) +
                        (share > 0 ? QString(", %1%").arg(qRound(100 * share)) : QString()));
    });
    connect(pace_, &PaceControl::paceChanged, &controller_, &RunController::setPace);
    connect(&workspace.messages, &Messages::noticed, this,
            [this](const QString& text) { state_->setText(text.isEmpty() ? describeState() : text); });
    connect(&launcher_, &Launcher::aboutToChange, pace_, &PaceControl::finishEasing);
    connect(&workspace, &Workspace::easeInWanted, pace_, &PaceControl::easeIn);
    pace_->setPace(workspace.preferences.pace);
    showState();
}

void TransportBar::toggle() {
    if (controller_.phase() == Phase::ended) return launcher_.start();
    if (controller_.isHeld()) return controller_.resume();
    controller_.pause();
}

void TransportBar::step() {
    if (stepWithin_()) return;
    // After an end, the first step shows a new run's starting route.
    if (controller_.phase() != Phase::ended) return controller_.step();
    launcher_.start(true);
}

void TransportBar::showState() {
    const bool active = controller_.phase() != Phase::ended;
    const bool moving = active && !controller_.isHeld();
    run_->setText(moving ? "Pause" : "Run");
    run_->setIcon(themedIcon(moving ? "pause" : "run", &Theme::onAccent));
    stop_->setEnabled(active);
    state_->setText(describeState());
}

QString TransportBar::describeState() const {
    const auto& snapshot = controller_.frame().snapshot;
    switch (controller_.phase()) {
        case Phase::preparing: return "Setting up…";
        case Phase::running: return "Running";
        case Phase::paused: return "Paused";
        case Phase::ended: break;
    }
    if (controller_.showsRecording() && !snapshot->stopReason) return "Ended: cut off";
    return snapshot && snapshot->stopReason ? "Ended: " + toQString(describe(*snapshot->stopReason))
                                            : "Ready";
}

}  // namespace heuriscope::ui
