#pragma once

#include "ui/plots/figure.hpp"

namespace heuriscope::ui {

/// How long each customer waits, in the order served. The area under it is the latency cost.
class WaitingView : public Figure {
public:
    WaitingView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;

protected:
    void frameChanged(const Frame& previous) override;

private:
    std::vector<double> arrivals_;  ///< From the depot's 0 to the last arrival that the objective counts.
};

}  // namespace heuriscope::ui
