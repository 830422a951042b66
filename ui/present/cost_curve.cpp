#include "ui/present/cost_curve.hpp"

#include "ui/plots/annotations.hpp"
#include "ui/plots/convergence_plot.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

CostCurve::CostCurve() : Figure("costCurve", "The best cost so far") {
    setMinimumHeight(56);
}

void CostCurve::draw(QPainter& painter, QSizeF size, Medium /*medium*/) {
    if (!frame().snapshot) return;
    drawLabel(painter, legendRow(size), Qt::AlignRight | Qt::AlignVCenter,
              "Iteration " + grouped(frame().snapshot->iterations), theme().smallFont(), theme().muted,
              Qt::ElideLeft);
    const double radius = 2.5 * theme().lineScale;
    const QRectF box = aboveLegend(size).adjusted(radius, radius, -radius, -radius);
    painter.setPen(QPen(theme().border, 1));
    painter.drawPolyline(QPolygonF({box.topLeft(), box.bottomLeft(), box.bottomRight()}));

    const Problem& problem = frame().scene->problem;
    const Ordinate ordinate =
        kRoutes.contains(problem) || problem->maximises() ? Ordinate::cost : Ordinate::logGap;
    const ConvergencePlot plot =
        plotConvergence(frame(), {Abscissa::iterations, ordinate, {}, static_cast<int>(box.width() / 2)});
    if (plot.best.isEmpty()) return;
    const double last = (plot.later.isEmpty() ? plot.best : plot.later).back().y();
    const Range heights = Range{last, last}.including(plot.best.front().y()).padded();
    QPolygonF line;
    for (const QPointF& point : plot.best) {
        line << QPointF(box.left() + box.width() * plot.x.range.shareOf(point.x()),
                        box.bottom() - box.height() * heights.shareOf(point.y()));
    }
    painter.setPen(QPen(theme().accent, 1.5 * theme().lineScale, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(line);
    drawPointMark(painter, line.back(), radius, {{}, theme().accent, LegendEntry::Mark::dot});
}

}  // namespace heuriscope::ui
