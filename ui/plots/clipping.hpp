// SVG files have no clipping of their own, so shapes are cut before they are drawn.
#pragma once

#include <QLineF>
#include <QPolygonF>
#include <QRectF>
#include <optional>

namespace heuriscope::ui {

/// A line's part inside `box` (Liang and Barsky).
std::optional<QLineF> clipped(const QLineF& line, const QRectF& box);

/// A polygon's part inside `box` (Sutherland and Hodgman). Separate pieces are joined along the box's edge.
QPolygonF clipped(QPolygonF polygon, const QRectF& box);

}  // namespace heuriscope::ui
