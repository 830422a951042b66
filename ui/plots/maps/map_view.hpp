#pragma once

#include "ui/plots/figure.hpp"
#include "ui/plots/maps/map_camera.hpp"
#include "ui/plots/maps/route_painter.hpp"

namespace heuriscope::ui {

/// A figure that shows the cities on a map, which can be zoomed and moved.
class MapView : public Figure {
public:
    MapView(const QString& id, const QString& title);

    [[nodiscard]] const MapCamera& camera() const { return camera_; }
    [[nodiscard]] QPointF pixelOf(City city) const;
    void zoomBy(double factor);
    void fit();

protected:
    /// Where the map is in a figure of this size; with several, the one that `near` is in or nearest to.
    [[nodiscard]] virtual QRectF mapBox(QSizeF size, QPointF near) const;
    /// That, for two maps side by side under headings.
    [[nodiscard]] static QRectF halfOfMap(QSizeF size, QPointF near, double headingHeight);
    [[nodiscard]] Point spotAt(QPointF pixel) const { return camera_.toMap(pixel, fittedArea()); }
    /// Brings these cities into the middle, with some room around them.
    void focusOn(std::span<const City> cities);
    /// From now on the view holds still while its cities are being drawn.
    void holdStillForDrawing() { holdsStill_ = true; }
    /// Empty, or one for each city.
    [[nodiscard]] const std::vector<std::string>& cityNames() const { return names_; }
    /// It has drawn the land and the sea, if the cities are real places.
    [[nodiscard]] RoutePainter routePainter(QPainter& painter, const QRectF& box, Medium medium) const;

    void frameChanged(const Frame& previous) override;
    void dragged(QPointF by) override;
    void wheelEvent(QWheelEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QRectF fittedArea(QPointF near = {}) const;

    MapCamera camera_;
    std::vector<std::string> names_;
    bool holdsStill_ = false;
};

}  // namespace heuriscope::ui
