#pragma once

#include <QVariantAnimation>
#include <QWidget>

#include "engine/run/engine_thread.hpp"

class QLabel;
class QSlider;

namespace heuriscope::ui {

/// A slider from one iteration a second to flat out.
class PaceControl : public QWidget {
    Q_OBJECT

public:
    PaceControl();

    /// Where the user left it, or where easeIn() is taking it.
    [[nodiscard]] Pace chosenPace() const;
    void setPace(Pace pace);

    /// Starts slowly and speeds up to the present pace, so that a first route is seen to untangle.
    void easeIn();
    void finishEasing();

Q_SIGNALS:
    void paceChanged(heuriscope::Pace pace);

private:
    void announce();

    QSlider* slider_;
    QLabel* value_;
    QVariantAnimation easing_;
};

}  // namespace heuriscope::ui
