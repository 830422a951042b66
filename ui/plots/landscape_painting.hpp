// A landscape from above, with its contours and its colour bar, in the present theme.
#pragma once

#include <QPainter>

#include "ui/plots/landscape.hpp"

namespace heuriscope::ui {

/// `height` runs from 0 in the deepest valley to 1.
QColor landscapeColour(double height);

/// Where the scores cross `level`, by marching squares. The ends are in cells from the top left corner.
QList<QLineF> contourOf(const Landscape& landscape, double level);

/// A pixel for each point.
QImage paintShades(const Landscape& landscape);
/// Shades and contours, of `size` times `sharpness` pixels.
QImage paintLandscape(const Landscape& landscape, QSizeF size, double sharpness);

double colourBarWidth();
/// With a label at each contour, and the title above `box`.
void drawColourBar(QPainter& painter, const QRectF& box, const Landscape& landscape, const QString& title);

}  // namespace heuriscope::ui
