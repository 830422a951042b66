#include "ui/plots/maps/map_camera.hpp"

#include <algorithm>

namespace heuriscope::ui {

MapCamera::MapCamera(const std::vector<Point>& points) {
    const Bounds box = boundsOf(points);
    middle_ = {(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
    const QSizeF size(box.high.x - box.low.x, box.high.y - box.low.y);
    // Cities in one spot or on one line still need an area to fit.
    const double least = std::max(size.width(), size.height()) / 100;
    if (least > 0) size_ = size.expandedTo({least, least});
}

double MapCamera::scale(const QRectF& area) const {
    return zoom_ * std::min(std::max(area.width(), 1.0) / size_.width(),
                            std::max(area.height(), 1.0) / size_.height());
}

QPointF MapCamera::toPixel(const Point& point, const QRectF& area) const {
    return area.center() + (QPointF(point.x - middle_.x(), middle_.y() - point.y) - offset_) * scale(area);
}

Point MapCamera::toMap(QPointF pixel, const QRectF& area) const {
    const QPointF fromMiddle = (pixel - area.center()) / scale(area) + offset_;
    return {middle_.x() + fromMiddle.x(), middle_.y() - fromMiddle.y()};
}

void MapCamera::toPixels(const std::vector<Point>& points, const QRectF& area,
                         std::vector<QPointF>& pixels) const {
    // Copies, which no pixel can alias, let the scale be worked out once.
    std::ranges::transform(points, pixels.begin(), [camera = *this, area](const Point& point) {
        return camera.toPixel(point, area);
    });
}

void MapCamera::zoomAt(QPointF pixel, double factor, const QRectF& area) {
    constexpr double kClosest = 2000;
    const QPointF fromCentre = pixel - area.center();
    offset_ += fromCentre / scale(area);
    zoom_ = std::clamp(zoom_ * factor, 1.0, kClosest);
    pan(fromCentre, area);
    if (zoom_ == 1) fit();
}

void MapCamera::pan(QPointF pixels, const QRectF& area) {
    const QPointF moved = offset_ - pixels / scale(area);
    offset_ = {std::clamp(moved.x(), -size_.width() / 2, size_.width() / 2),
               std::clamp(moved.y(), -size_.height() / 2, size_.height() / 2)};
}

void MapCamera::fit() {
    zoom_ = 1;
    offset_ = {};
}

}  // namespace heuriscope::ui
