#include "ui/views/convergence_view.hpp"

#include <QWheelEvent>
#include <algorithm>

#include "ui/models/format.hpp"
#include "ui/theme/theme.hpp"
#include "ui/views/annotations.hpp"
#include "ui/views/plot_axes.hpp"

namespace heuriscope::ui {

ConvergenceView::ConvergenceView() : Figure("convergence", "Convergence") {
    setMinimumSize(260, 140);
    setAccessibleDescription("Scroll to zoom, drag to move, double-click to fit.");
}

void ConvergenceView::setAbscissa(Abscissa abscissa) {
    options_.abscissa = abscissa;
    fit();
}

void ConvergenceView::setOrdinate(Ordinate ordinate) {
    options_.ordinate = ordinate;
    update();
}

void ConvergenceView::fit() {
    options_.zoom.reset();
    update();
}

void ConvergenceView::frameChanged(const Frame& previous) {
    if (previous.scene != frame().scene) fit();
}

void ConvergenceView::draw(QPainter& painter, QSizeF size, Medium medium) {
    constexpr double kPixelsPerPoint = 3;
    options_.columns = static_cast<int>(size.width() / kPixelsPerPoint);
    const ConvergencePlot plot = plotConvergence(frame(), options_);
    if (plot.best.isEmpty())
        return drawMessage(painter, {{}, size}, "The curve starts with the first iteration.");

    const QRectF key(0, size.height() - smallRowHeight(), size.width(), smallRowHeight());
    const PlotAxes axes({0, 0, size.width(), key.top()}, plot.x, plot.y);
    axes.draw(painter);
    series_.draw(painter, axes.plot(), plot);
    if (!options_.zoom) {
        painter.setPen(QPen(theme().surface, 1.5));
        painter.setBrush(theme().accent);
        painter.drawEllipse(axes.toPixel(plot.best.back()), 4, 4);
    }
    drawKey(painter, key, plot);
    if (medium == Medium::file) return;
    plotArea_ = axes.plot();
    whole_ = plot.whole;
    if (const auto mouse = pointer(); mouse && plotArea_.contains(*mouse))
        drawPointReadOut(painter, axes, plot, *mouse);
}

void ConvergenceView::drawKey(QPainter& painter, const QRectF& row, const ConvergencePlot& plot) const {
    using Mark = LegendEntry::Mark;
    std::vector<LegendEntry> entries{{"Best", theme().accent},
                                     {"Mean", theme().muted},
                                     {"Spread", SeriesLayer::spreadColour(), Mark::block}};
    if (const int islands = plot.sources.back().population.islands; islands > 1)
        entries.insert(
            entries.begin() + 1,
            {islands > kMostIslandCurves ? "First " + grouped(kMostIslandCurves) + " islands" : "Islands",
             {},
             Mark::ramp});
    const auto& reference = frame().scene->reference;
    if (plot.referenceY)
        entries.push_back(
            {!reference || reference->optimal ? "Optimum" : "Best known", theme().contrast, Mark::dashes});
    drawLegend(painter, row, entries);
}

void ConvergenceView::drawPointReadOut(QPainter& painter, const PlotAxes& axes, const ConvergencePlot& plot,
                                       QPointF mouse) const {
    const double x = axes.valueAt(mouse.x());
    const auto nearest =
        std::ranges::min_element(plot.best, {}, [x](QPointF point) { return std::abs(point.x() - x); });
    const CurvePoint& point = plot.sources[nearest - plot.best.begin()];
    const double column = std::clamp(axes.toPixel(*nearest).x(), plotArea_.left(), plotArea_.right());
    painter.setPen(QPen(theme().faint, 1));
    painter.drawLine(QLineF(column, plotArea_.top(), column, plotArea_.bottom()));
    const auto& reference = frame().scene->reference;
    const FunctionProblem* function = frame().scene->problem.function();
    const bool showsErrors = function != nullptr && function->leastValue();
    drawReadOut(painter, rect(), {column, plotArea_.top() - 8},
                {"Iteration " + grouped(point.iteration) + " at " + formatSeconds(point.seconds),
                 (showsErrors ? "Best error " : "Best ") + formatNumber(point.best) +
                     (reference ? "  " + formatGap(reference->gapPercent(point.best)) : ""),
                 "Mean " + formatNumber(point.mean),
                 "Spread " + formatNumber(point.lowest) + " to " + formatNumber(point.highest)});
}

void ConvergenceView::zoomTo(Range range) {
    constexpr double kNarrowest = 1e-5;
    if (range.span() >= whole_.span()) return fit();
    if (range.span() < kNarrowest * whole_.span()) return;
    const double low = std::clamp(range.low, whole_.low, whole_.high - range.span());
    options_.zoom = {low, low + range.span()};
    update();
}

void ConvergenceView::dragged(QPointF by) {
    if (!options_.zoom) return;
    const double share = -by.x() / plotArea_.width();
    zoomTo(options_.zoom->moved(share));
}

void ConvergenceView::wheelEvent(QWheelEvent* event) {
    const Range shown = options_.zoom.value_or(whole_);
    const double share = std::clamp((event->position().x() - plotArea_.left()) / plotArea_.width(), 0.0, 1.0);
    zoomTo(shown.zoomed(share, std::pow(1.002, event->angleDelta().y())));
}

void ConvergenceView::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    fit();
}

}  // namespace heuriscope::ui
