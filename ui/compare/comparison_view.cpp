#include "ui/compare/comparison_view.hpp"

#include <algorithm>

#include "ui/plots/annotations.hpp"
#include "ui/plots/plot_axes.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

ComparisonView::ComparisonView() : Figure("comparison", "Best cost of each run") {
    setMinimumSize(260, 180);
}

void ComparisonView::setRuns(std::vector<ListedRun> runs, int stressed) {
    runs_ = std::move(runs);
    stressed_ = stressed;
    setFrame(runs_.empty() ? Frame{} : runs_.front().frame);
}

void ComparisonView::setAxes(Abscissa abscissa, Ordinate ordinate) {
    options_ = {abscissa, ordinate};
    update();
}

void ComparisonView::draw(QPainter& painter, QSizeF size, Medium medium) {
    options_.columns = static_cast<int>(size.width() / 3);
    const ComparisonPlot plot = plotComparison(runs_, options_, stressed_);
    if (plot.runs.empty())
        return drawMessage(
            painter, {{}, size},
            "Pick a run on the left. All that are shown and solve the same problem appear here.");
    const PlotAxes axes(aboveLegend(size), plot.x, plot.y);
    axes.draw(painter);

    SeriesLayer::Series series;
    std::vector<LegendEntry> key;
    if (plot.referenceY) series.lines.push_back(SeriesLayer::referenceLine(plot.x.range, *plot.referenceY));
    for (auto at = std::ssize(plot.runs) - 1; at >= 0; --at) {
        const ComparisonPlot::Run& run = plot.runs[at];
        const QColor colour = theme().isGrey ? runColour(static_cast<int>(at)) : run.colour;
        const bool isDashed = theme().isGrey && at % 2 == 1;
        if (!run.lower.isEmpty()) series.bands.push_back({run.lower, run.upper, withAlpha(colour, 0.22)});
        series.lines.push_back({run.line, SeriesLayer::solidPen(colour, at < stressed_ ? 2.4 : 1.3)});
        if (isDashed) series.lines.back().pen.setStyle(Qt::DotLine);
        key.insert(
            key.begin(),
            {QFontMetricsF(theme().smallFont())
                 .elidedText(run.title, Qt::ElideMiddle,
                             size.width() / std::min(static_cast<double>(plot.runs.size()) + 0.8, 4.0)),
             colour, isDashed ? LegendEntry::Mark::dashes : LegendEntry::Mark::line});
    }
    series_.draw(painter, axes.plot(), plot.x.range, plot.y.range, series);
    // A run that was over in an instant has no line to see.
    for (const SeriesLayer::Line& line : std::span(series.lines).last(plot.runs.size())) {
        if (line.points.isEmpty() || !axes.holds(axes.toPixel(line.points.back()))) continue;
        drawPointMark(painter, axes.toPixel(line.points.back()), 3,
                      {{}, line.pen.color(), LegendEntry::Mark::dot});
    }
    if (!series.bands.empty())
        key.push_back({"Median and quartiles", SeriesLayer::spreadColour(), LegendEntry::Mark::block});
    if (plot.referenceY) key.push_back(referenceKey(*frame().scene));
    drawLegend(painter, legendRow(size), key);
    if (const auto mouse = pointer(); medium == Medium::screen && mouse && axes.plot().contains(*mouse))
        drawCostsAt(painter, axes, plot, *mouse);
}

void ComparisonView::drawCostsAt(QPainter& painter, const PlotAxes& axes, const ComparisonPlot& plot,
                                 QPointF mouse) const {
    const double x = axes.valueAt(mouse.x());
    painter.setPen(QPen(theme().faint, 1));
    painter.drawLine(QLineF(mouse.x(), axes.plot().top(), mouse.x(), axes.plot().bottom()));
    QStringList lines{plot.y.title + " at " +
                      (options_.abscissa == Abscissa::time ? formatSeconds(x) : grouped(std::llround(x)))};
    for (const ComparisonPlot::Run& run : plot.runs) {
        const auto after = std::ranges::upper_bound(run.line, x, {}, &QPointF::x);
        if (after == run.line.begin()) continue;
        const double height = std::prev(after)->y();
        lines << run.title + ": " +
                     (options_.ordinate == Ordinate::logGap ? formatError(std::pow(10, height))
                                                            : formatNumber(height));
    }
    drawReadOut(painter, rect(), {mouse.x(), axes.plot().top() - 8}, lines);
}

}  // namespace heuriscope::ui
