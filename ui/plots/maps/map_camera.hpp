#pragma once

#include <QRectF>
#include <vector>

#include "engine/problems/routing/instance.hpp"

namespace heuriscope::ui {

/// Which part of a map is in view. It fits the whole map to any area until it is zoomed or moved.
class MapCamera {
public:
    MapCamera() = default;
    explicit MapCamera(const std::vector<Point>& points);

    [[nodiscard]] double zoom() const { return zoom_; }
    [[nodiscard]] QPointF toPixel(const Point& point, const QRectF& area) const;
    [[nodiscard]] Point toMap(QPointF pixel, const QRectF& area) const;
    void toPixels(const std::vector<Point>& points, const QRectF& area, std::vector<QPointF>& pixels) const;
    /// The whole map's size in pixels.
    [[nodiscard]] QSizeF extent(const QRectF& area) const { return size_ * scale(area); }

    /// Keeps what is under `pixel` there.
    void zoomAt(QPointF pixel, double factor, const QRectF& area);
    void pan(QPointF pixels, const QRectF& area);
    void fit();

private:
    [[nodiscard]] double scale(const QRectF& area) const;

    QPointF middle_;
    QSizeF size_{1, 1};
    QPointF offset_;  ///< From the map's middle to the view's, in the map's units, with y down.
    double zoom_ = 1;
};

}  // namespace heuriscope::ui
