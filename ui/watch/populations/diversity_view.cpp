#include "ui/watch/populations/diversity_view.hpp"

#include <algorithm>

#include "ui/plots/annotations.hpp"
#include "ui/plots/plot_axes.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

DiversityView::DiversityView() : Figure("diversity", "Diversity") {
    setMinimumSize(180, 100);
}

void DiversityView::setAbscissa(Abscissa abscissa) {
    abscissa_ = abscissa;
    update();
}

void DiversityView::draw(QPainter& painter, QSizeF size, Medium medium) {
    const QRectF area({}, size);
    const ConvergencePlot plot =
        plotConvergence(frame(), {.abscissa = abscissa_, .columns = static_cast<int>(size.width() / 2)});
    if (plot.sources.empty())
        return drawMessage(painter, area, "The curve starts with the first generation.");
    const auto percentOf = [](const CurvePoint& point) { return 100.0 * point.population.diversity; };
    const double highest = std::max(100.0, percentOf(std::ranges::max(plot.sources, {}, percentOf)));
    const PlotAxes axes(area, plot.x, {"Spread (% of a random population's)", {0, highest}});
    axes.draw(painter);

    QPolygonF line;
    for (int at = 0; at < plot.best.size(); ++at)
        line << axes.toPixel({plot.best[at].x(), percentOf(plot.sources[at])});
    const double floor = axes.plot().bottom();
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(theme().good, 0.18));
    painter.drawPolygon(QPolygonF(line)
                        << QPointF(line.back().x(), floor) << QPointF(line.front().x(), floor));
    painter.setPen(QPen(theme().good, theme().lineScale));
    painter.drawPolyline(line);

    const auto mouse = medium == Medium::screen ? pointer() : std::nullopt;
    if (!mouse || !axes.plot().contains(*mouse)) return;
    const auto nearest =
        std::ranges::min_element(line, {}, [&](QPointF point) { return std::abs(point.x() - mouse->x()); });
    const CurvePoint& point = plot.sources[nearest - line.begin()];
    drawReadOut(painter, area, *nearest,
                {"Iteration " + grouped(point.iteration),
                 "Diversity " + QString::number(percentOf(point), 'g', 3) + "%"});
}

}  // namespace heuriscope::ui
