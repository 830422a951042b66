#pragma once

#include <QVariantAnimation>

#include "engine/run/engine.hpp"

namespace heuriscope::ui {

/// The pace of the run on show, as a position on a logarithmic scale from one iteration a second to flat out.
class Pacing : public QObject {
    Q_OBJECT

public:
    static constexpr int kStepsPerDecade = 10;
    static constexpr int kFlatOut = 4 * kStepsPerDecade + 1;

    explicit Pacing(Pace pace);

    [[nodiscard]] int position() const { return position_; }
    [[nodiscard]] Pace pace() const;
    /// Ends any easing.
    void choose(int position);

    /// Starts slowly and speeds up to the chosen pace, so that a first route is seen to untangle. A pace
    /// that is slowed already stays.
    void easeIn();
    /// Goes no faster than about this until the next `choose`.
    void slowTo(double iterationsPerSecond);
    void finishEasing() { choose(chosen_); }

Q_SIGNALS:
    void changed(heuriscope::Pace pace);

private:
    void moveTo(int position);

    int chosen_;
    int position_;
    QVariantAnimation easing_;
};

}  // namespace heuriscope::ui
