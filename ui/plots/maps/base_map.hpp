#pragma once

#include <QPainter>

#include "engine/problems/routing/map_layout.hpp"
#include "ui/plots/maps/map_camera.hpp"

namespace heuriscope::ui {

/// What lies under the cities of a geographic map: sea, land, borders and a scale.
class BaseMap {
public:
    struct ScaleBar {
        QLineF line;
        QString label;
        QRectF box;  ///< Of both.
    };

    /// As for a RoutePainter.
    BaseMap(const MapLayout& layout, const MapCamera& camera, const QRectF& area, const QRectF& visible);

    void draw(QPainter& painter) const;
    /// The same as a bitmap, which is kept until the view moves.
    void drawCached(QPainter& painter) const;
    /// A round distance from west to east, at the latitude of the view's middle.
    [[nodiscard]] ScaleBar scaleBar() const;

private:
    void drawEarth(QPainter& painter) const;

    QRectF visible_;
    QTransform toPixels_;          ///< From degrees of longitude and latitude.
    QRectF degrees_;               ///< What is in view.
    bool isScaleOnRight_ = false;  ///< Where fewer cities lie on it.
};

}  // namespace heuriscope::ui
