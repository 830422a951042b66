#include "ui/watch/progress/searches_view.hpp"

#include <algorithm>
#include <numeric>

#include "ui/plots/annotations.hpp"
#include "ui/plots/plot_axes.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

// More than these cannot be told apart, and would not be drawn in a frame.
constexpr int kMostLines = 600;
constexpr int kMostBoldLines = 40;

/// For each search, the one whose route it carries on with after this column.
using CostColumns = decltype(SearchCostHistory::columns);

std::vector<int> sourcesAfter(const SearchCosts& column) {
    std::vector<int> sources(column.costs.size());
    std::iota(sources.begin(), sources.end(), 0);
    for (const auto& [search, source] : column.culled) sources[search] = source;
    return sources;
}

class SearchCostPlot {
public:
    SearchCostPlot(const QRectF& area, const CostColumns& columns, const Scene& scene)
        : columns_(columns),
          shown_(scene.problem->costScale()),
          searches_(static_cast<int>(columns.front()->costs.size())),
          axes_(area, {"Iterations", iterations()},
                {"Cost (" + distanceUnit(scene.routing().instance()) + ")", costs().padded()}) {}

    void draw(QPainter& painter) const {
        axes_.draw(painter);
        drawRecombinations(painter);
        const bool few = searches_ <= kMostBoldLines;
        const int stride = 1 + (searches_ - 1) / kMostLines;
        QList<QLineF> lines;
        for (std::size_t index = 1; index < columns_.size(); ++index) {
            const std::vector<int> sources = sourcesAfter(*columns_[index - 1]);
            for (int search = 0; search < searches_; search += stride)
                lines << QLineF(pixel(*columns_[index - 1], sources[search]),
                                pixel(*columns_[index], search));
        }
        painter.setPen(
            QPen(theme().faded(theme().accent, few ? 0.75 : 0.45), few ? 1.2 * theme().lineScale : 0));
        painter.drawLines(lines);
        painter.setPen(QPen(theme().contrast, 2.2 * theme().lineScale, Qt::SolidLine, Qt::RoundCap));
        painter.drawLines(leadersDescent());
        const double radius = few ? 3.5 : 2;
        for (const auto& column : columns_) {
            for (std::size_t index = 0; index < column->culled.size(); index += stride)
                drawPointMark(painter, pixel(*column, column->culled[index].search), radius,
                              {{}, theme().danger, LegendEntry::Mark::cross});
        }
        for (int search = 0; search < searches_; search += stride)
            drawPointMark(painter, pixel(*columns_.back(), search), radius,
                          {{}, theme().accent, LegendEntry::Mark::dot});
    }

    void readOut(QPainter& painter, const QRectF& area, QPointF mouse) const {
        if (!axes_.plot().contains(mouse)) return;
        const SearchCosts& column = *std::ranges::min(
            columns_, {}, [&](const auto& each) { return std::abs(pixel(*each, 0).x() - mouse.x()); });
        int search = 0;
        for (int other = 1; other < searches_; ++other) {
            if (std::abs(pixel(column, other).y() - mouse.y()) <
                std::abs(pixel(column, search).y() - mouse.y()))
                search = other;
        }
        QStringList lines{"Search " + grouped(search + 1) + ", iteration " + grouped(column.iteration),
                          "Cost " + formatNumber(shown_(column.costs[search]))};
        if (const int source = sourcesAfter(column)[search]; source != search)
            lines << "Replaced by a copy of search " + grouped(source + 1);
        drawPointMark(painter, pixel(column, search), 6, {{}, theme().text, LegendEntry::Mark::ring});
        drawReadOut(painter, area, pixel(column, search), lines);
    }

private:
    [[nodiscard]] QPointF pixel(const SearchCosts& column, int search) const {
        return axes_.toPixel({static_cast<double>(column.iteration), shown_(column.costs[search])});
    }

    [[nodiscard]] Range iterations() const {
        const auto first = static_cast<double>(columns_.front()->iteration);
        return {first, std::max(static_cast<double>(columns_.back()->iteration), first + 10)};
    }

    [[nodiscard]] Range costs() const {
        Range range{kLargestPlotted, 0};
        for (const auto& column : columns_) {
            const auto [low, high] = std::ranges::minmax(column->costs);
            range = {std::min(range.low, shown_(low)), std::max(range.high, shown_(high))};
        }
        return range;
    }

    /// The line of the route that is now best, back through the searches that it was copied from.
    [[nodiscard]] QList<QLineF> leadersDescent() const {
        QList<QLineF> lines;
        const std::vector<Cost>& latest = columns_.back()->costs;
        auto search = static_cast<int>(std::ranges::min_element(latest) - latest.begin());
        for (std::size_t index = columns_.size() - 1; index > 0; --index) {
            const QPointF end = pixel(*columns_[index], search);
            search = sourcesAfter(*columns_[index - 1])[search];
            lines << QLineF(pixel(*columns_[index - 1], search), end);
        }
        return lines;
    }

    void drawRecombinations(QPainter& painter) const {
        painter.setPen(QPen(theme().good, 2));
        for (const auto& column : columns_) {
            const QPointF foot(pixel(*column, 0).x(), axes_.plot().bottom());
            if (column->recombined) painter.drawLine(foot, foot - QPointF(0, 6));
        }
    }

    const CostColumns& columns_;
    CostScale shown_;
    int searches_;
    PlotAxes axes_;
};

}  // namespace

SearchesView::SearchesView() : Figure("searchCosts", "All searches") {
    setMinimumSize(260, 220);
    holdSteady();
}

void SearchesView::draw(QPainter& painter, QSizeF size, Medium medium) {
    const QRectF area = aboveLegend(size);
    const auto history = frame().snapshot ? frame().snapshot->probes.find<SearchCostHistory>() : nullptr;
    if (!history)
        return drawMessage(
            painter, area,
            "Searches are followed while this view is open. Run, restart or fork to see them.");
    CostColumns columns = history->columns;
    // The first routes, before any descent, would flatten the rest.
    if (columns.size() > 2 && columns.front()->iteration == 0) columns.erase(columns.begin());
    const SearchCostPlot plot(area, columns, *frame().scene);
    plot.draw(painter);

    std::vector<LegendEntry> key{{grouped(std::ssize(columns.front()->costs)) + " searches", theme().accent},
                                 {"The leader's line", theme().contrast}};
    if (std::ranges::any_of(columns, [](const auto& column) { return !column->culled.empty(); }))
        key.push_back({"Culled", theme().danger, LegendEntry::Mark::cross});
    if (std::ranges::any_of(columns, &SearchCosts::recombined))
        key.push_back({"Recombined", theme().good, LegendEntry::Mark::square});
    drawLegend(painter, legendRow(size), key);
    if (medium == Medium::screen && pointer()) plot.readOut(painter, area, *pointer());
}

}  // namespace heuriscope::ui
