#pragma once

#include <QPainter>

#include "ui/plots/axis.hpp"

namespace heuriscope::ui {

/// Two axes laid out in an area, with their grid, labels and titles.
class PlotAxes {
public:
    PlotAxes(const QRectF& area, Axis x, Axis y);

    /// Shrinks it about its middle, until the plot's width over its height is `aspect`.
    void keepAspect(double aspect);

    /// Where the data goes.
    [[nodiscard]] const QRectF& plot() const { return plot_; }
    [[nodiscard]] QPointF toPixel(QPointF value) const;
    /// Whether a pixel is in the plot or on its edge. NaN is not.
    [[nodiscard]] bool holds(QPointF pixel) const {
        return std::abs(pixel.x() - plot_.center().x()) < plot_.width() / 2 + 0.5 &&
               std::abs(pixel.y() - plot_.center().y()) < plot_.height() / 2 + 0.5;
    }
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
