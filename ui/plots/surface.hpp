// A landscape in three dimensions, by parallel projection and the painter's algorithm.
#pragma once

#include <QPainter>

#include "ui/plots/landscape.hpp"

namespace heuriscope::ui {

/// Where a surface is seen from, in degrees.
struct Viewpoint {
    double azimuth = 32;
    double elevation = 46;

    [[nodiscard]] Viewpoint turned(QPointF pixels) const;
    bool operator==(const Viewpoint&) const = default;
};

/// Places on the ground are shares of the ranges on show, from the low corner.
class Surface {
public:
    /// `aspect` is the ground's width over its depth. The surface fits `box` from every side.
    Surface(const Landscape& landscape, Range x, Range y, double aspect, const QRectF& box,
            Viewpoint viewpoint);

    /// `height` runs from 0 to 1, as a landscape's do.
    [[nodiscard]] QPointF toPixel(QPointF place, double height) const;
    /// Negative where there is no value.
    [[nodiscard]] double heightAt(QPointF place) const;

    /// The ground, with its two nearest edges labelled. It lies under the picture.
    void drawGround(QPainter& painter, const QString& xTitle, const QString& yTitle) const;
    /// Transparent round the surface, and of the box's size times `sharpness`.
    [[nodiscard]] QImage paint(double sharpness) const;

private:
    const Landscape& landscape_;
    Range x_;
    Range y_;
    QRectF box_;
    QTransform ground_;  ///< To pixels.
    double rise_ = 0;    ///< Pixels from the lowest to the highest.
};

}  // namespace heuriscope::ui
