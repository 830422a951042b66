#include "ui/watch/populations/ellipse_overlay.hpp"

#include <numbers>

#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

LandscapeOverlay::Legend drawEllipses(const NormalDistribution& normal, const LandscapeCanvas& canvas) {
    constexpr double kLeastRadius = 7;
    constexpr int kCorners = 96;
    const auto size = static_cast<int>(normal.mean.size());
    const int x = canvas.across;
    const int y = canvas.up;
    if (x == y || std::max(x, y) >= size) return {};
    // The Cholesky factor (a 0; b c) of the two variables' covariance takes the unit circle to the ellipse.
    const double a = std::sqrt(normal.covariance[x * size + x]);
    const double b = a > 0 ? normal.covariance[x * size + y] / a : 0;
    const double c = std::sqrt(std::max(normal.covariance[y * size + y] - b * b, 0.0));
    const QPointF centre = canvas.pixelOf(normal.mean, 0);
    const QPointF unit = canvas.axes.toPixel({normal.mean[x] + 1, normal.mean[y] + 1}) - centre;
    const double radius = std::max(a * unit.x(), -std::hypot(b, c) * unit.y());
    if (!canvas.axes.holds(centre) || !std::isfinite(radius) || radius <= 0) return {};
    // Its shape still tells, long after it has shrunk to a pixel.
    const double decades = std::max(std::ceil(std::log10(kLeastRadius / radius)), 0.0);
    const double scale = std::pow(10, decades);

    QPainter& painter = canvas.painter;
    for (const double deviations : {2, 1}) {
        QPolygonF outline;
        for (int corner = 0; corner < kCorners; ++corner) {
            const double angle = 2 * std::numbers::pi * corner / kCorners;
            const QPointF offset(a * std::cos(angle) * unit.x(),
                                 (b * std::cos(angle) + c * std::sin(angle)) * unit.y());
            outline << centre + deviations * scale * offset;
        }
        painter.setPen(QPen(theme().good, (deviations == 1 ? 1.8 : 1) * theme().lineScale,
                            decades > 0 ? Qt::DashLine : Qt::SolidLine));
        painter.setBrush(withAlpha(theme().good, 0.12));
        outline = clipped(outline, canvas.axes.plot());
        for (QPointF& corner : outline) corner = canvas.lift(corner);
        painter.drawPolygon(outline);
    }
    if (decades == 0) return {{"1 and 2 standard deviations", theme().good}};
    return {{"1 and 2 s.d., enlarged " + powerOfTen(decades) + "×", theme().good, LegendEntry::Mark::dashes}};
}

}  // namespace heuriscope::ui
