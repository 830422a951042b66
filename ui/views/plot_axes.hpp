#pragma once

#include <QPainter>

#include "ui/models/axis.hpp"

namespace heuriscope::ui {

/// Two axes laid out in an area, with their grid, labels and titles.
class PlotAxes {
public:
    PlotAxes(const QRectF& area, Axis x, Axis y);

    /// Where the data goes.
    [[nodiscard]] const QRectF& plot() const { return plot_; }
    [[nodiscard]] QPointF toPixel(QPointF value) const;
    [[nodiscard]] double valueAt(double pixelX) const;

    void draw(QPainter& painter) const;

private:
    QRectF area_;
    QRectF plot_;
    Axis x_;
    Axis y_;
    std::vector<Tick> xTicks_;
    std::vector<Tick> yTicks_;
};

}  // namespace heuriscope::ui
