#include "ui/plots/clipping.hpp"

#include <algorithm>

namespace heuriscope::ui {

std::optional<QLineF> clipped(const QLineF& line, const QRectF& box) {
    const auto inside = [&box](QPointF end) {
        return end.x() >= box.left() && end.x() <= box.right() && end.y() >= box.top() &&
               end.y() <= box.bottom();
    };
    if (inside(line.p1()) && inside(line.p2())) return line;
    double enter = 0;
    double leave = 1;
    const auto narrow = [&](double start, double change, double low, double high) {
        if (change == 0) return start >= low && start <= high;
        const double one = (low - start) / change;
        const double other = (high - start) / change;
        enter = std::max(enter, std::min(one, other));
        leave = std::min(leave, std::max(one, other));
        return enter <= leave;
    };
    if (!narrow(line.x1(), line.dx(), box.left(), box.right()) ||
        !narrow(line.y1(), line.dy(), box.top(), box.bottom())) {
        return std::nullopt;
    }
    return QLineF(line.pointAt(enter), line.pointAt(leave));
}

QPolygonF clipped(QPolygonF polygon, const QRectF& box) {
    // `depth` is how far a point lies inside one side.
    const auto cut = [&polygon](auto depth) {
        QPolygonF kept;
        kept.reserve(polygon.size());
        for (QPointF last = polygon.isEmpty() ? QPointF() : polygon.back(); const QPointF point : polygon) {
            if ((depth(last) < 0) != (depth(point) < 0))
                kept << last + (point - last) * (depth(last) / (depth(last) - depth(point)));
            if (depth(point) >= 0) kept << point;
            last = point;
        }
        polygon = kept;
    };
    cut([&box](QPointF point) { return point.x() - box.left(); });
    cut([&box](QPointF point) { return box.right() - point.x(); });
    cut([&box](QPointF point) { return point.y() - box.top(); });
    cut([&box](QPointF point) { return box.bottom() - point.y(); });
    return polygon;
}

}  // namespace heuriscope::ui
