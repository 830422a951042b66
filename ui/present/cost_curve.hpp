#pragma once

#include "ui/plots/figure.hpp"

namespace heuriscope::ui {

/// The best cost over the iterations, with no axes, for a corner of the screen.
class CostCurve : public Figure {
public:
    CostCurve();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;
};

}  // namespace heuriscope::ui
