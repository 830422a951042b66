#include "ui/plots/convergence_plot.hpp"

#include <algorithm>
#include <utility>

#include "ui/plots/heights.hpp"

namespace heuriscope::ui {
namespace {

// As a multiple of the height that the spread seldom passes.
constexpr double kTallestPeak = 4;
constexpr double kMostWidening = 3;

/// The last point of each pixel column, widened to the column's spread, and one beyond each edge.
std::vector<CurvePoint> thinned(const std::vector<CurvePoint>& points, Range view,
                                const ConvergenceOptions& options) {
    std::vector<CurvePoint> kept;
    double lastColumn = 0;
    for (CurvePoint point : points) {
        const double share = view.shareOf(abscissaOf(point, options.abscissa));
        const double column = share < 0 ? -1 : std::floor(share * options.columns);
        if (!kept.empty() && column == lastColumn && (kept.size() > 1 || share < 0)) {
            if (share >= 0) {
                point.lowest = std::min(point.lowest, kept.back().lowest);
                point.highest = std::max(point.highest, kept.back().highest);
            }
            kept.pop_back();
        }
        kept.push_back(point);
        lastColumn = column;
        if (share > 1) break;
    }
    return kept;
}

Range fitHeights(const ConvergencePlot& plot, const ConvergenceOptions& options) {
    const bool showsAll = options.zoom || options.ordinate == Ordinate::logGap;
    Range range{plot.best.back().y(), plot.best.back().y()};
    const auto firstShown =
        std::ranges::lower_bound(plot.best, plot.x.range.low, {}, &QPointF::x) - plot.best.begin();
    if (firstShown < plot.best.size()) {
        QList<QPointF> tops = plot.highest.mid(firstShown);
        std::ranges::sort(tops, {}, &QPointF::y);
        // A fresh start is a brief peak, which would flatten the rest.
        const double usual = range.low + kTallestPeak * (tops[tops.size() * 17 / 20].y() - range.low);
        range.high = showsAll ? tops.back().y()
                              : std::clamp(usual, plot.best[firstShown].y(),
                                           std::max(tops.back().y(), plot.best[firstShown].y()));
    }
    if (!plot.parent.isEmpty()) range = range.including(plot.parent.back().y());
    if (plot.referenceY && !options.zoom) range = range.including(*plot.referenceY);
    if (!plot.bound.isEmpty() && !options.zoom) {
        // Beside a published value it says little, and must not flatten the rest.
        const Range wider = range.including(plot.bound.back().y());
        if (!plot.referenceY || wider.span() <= kMostWidening * range.span()) range = wider;
    }
    return withRoom(range, options.ordinate);
}

/// A logarithmic axis has no place for what is below the best.
QList<QPointF> boundSteps(const Snapshot& run, Range view, const Heights& height,
                          const ConvergenceOptions& options) {
    QList<QPointF> steps;
    if (options.ordinate == Ordinate::logGap || run.curve.points().empty()) return steps;
    const std::vector<CurvePoint>& rises = run.lowerBound.rises;
    for (std::size_t at = 0; at < rises.size(); ++at) {
        const CurvePoint& next = at + 1 < rises.size() ? rises[at + 1] : run.curve.points().back();
        const double from = std::max(abscissaOf(rises[at], options.abscissa), view.low);
        const double to = std::min(
            std::max(abscissaOf(next, options.abscissa), abscissaOf(rises[at], options.abscissa)), view.high);
        if (from <= to) steps << QPointF(from, height(rises[at].best)) << QPointF(to, height(rises[at].best));
    }
    return steps;
}

void plotSeries(ConvergencePlot& plot, const Scene& scene, const Snapshot& run, const Heights& height,
                const ConvergenceOptions& options) {
    plot.bound = boundSteps(run, plot.x.range, height, options);
    plot.sources = thinned(falling(scene, run.curve.points()), plot.x.range, options);
    for (const CurvePoint& point : plot.sources) {
        const double x = abscissaOf(point, options.abscissa);
        plot.best.append({x, height(point.best)});
        plot.mean.append({x, height(point.mean)});
        plot.lowest.append({x, height(point.lowest)});
        plot.highest.append({x, height(point.highest)});
        const int islands = point.population.islands;
        plot.islands.resize(islands > 1 ? std::min(islands, kMostIslandCurves) : 0);
        for (std::size_t island = 0; island < plot.islands.size(); ++island) {
            const float lowest = point.population.islandLowest[island];
            // Being floats, these can round to just below the best.
            if (std::isfinite(lowest))
                plot.islands[island].append({x, height(std::max<double>(lowest, point.best))});
        }
    }
}

ConvergencePlot withSignRestored(ConvergencePlot plot, const Scene& scene, Ordinate ordinate) {
    std::vector lines{&plot.best, &plot.mean, &plot.lowest, &plot.highest, &plot.later, &plot.parent};
    for (QList<QPointF>& island : plot.islands) lines.push_back(&island);
    restoreSign(scene, ordinate, plot.y, lines);
    plot.sources = falling(scene, std::move(plot.sources));
    return plot;
}

std::vector<PlacedEdit> placeEdits(const Snapshot& run, Abscissa abscissa) {
    const std::vector<CurvePoint>& points = run.curve.points();
    std::vector<PlacedEdit> placed;
    for (const Edit& edit : run.spec.edits) {
        const auto after = std::ranges::lower_bound(points, edit.iteration, {}, &CurvePoint::iteration);
        if (after == points.end()) break;
        const CurvePoint before = after == points.begin() ? CurvePoint{} : *std::prev(after);
        const Range between{static_cast<double>(before.iteration), static_cast<double>(after->iteration)};
        placed.push_back({std::lerp(abscissaOf(before, abscissa), abscissaOf(*after, abscissa),
                                    between.shareOf(static_cast<double>(edit.iteration))),
                          edit});
    }
    return placed;
}

}  // namespace

double abscissaOf(const CurvePoint& point, Abscissa abscissa) {
    if (abscissa == Abscissa::time) return point.seconds;
    return static_cast<double>(abscissa == Abscissa::iterations ? point.iteration : point.evaluations);
}

Axis horizontalAxis(Abscissa abscissa, double end) {
    const Range whole{0, std::max(end, 1e-6)};
    if (abscissa != Abscissa::time)
        return {abscissa == Abscissa::iterations ? "Iterations" : "Evaluations", whole};
    return end < 0.1 ? Axis{"Search time (ms)", whole, Axis::Scale::linear, 1000}
                     : Axis{"Search time (s)", whole};
}

ConvergencePlot plotConvergence(const Frame& frame, const ConvergenceOptions& options) {
    ConvergencePlot plot;
    const auto& whole = frame.latest ? frame.latest : frame.snapshot;
    if (!whole || whole->curve.points().empty()) return plot;
    const auto& parent = frame.scene->parent;
    const Scene& scene = *frame.scene;
    const std::vector<CurvePoint> own = falling(scene, whole->curve.points());
    const std::vector<CurvePoint> other =
        parent && !parent->curve.points().empty() ? falling(scene, parent->curve.points()) : own;
    plot.x = horizontalAxis(options.abscissa, std::max(abscissaOf(own.back(), options.abscissa),
                                                       abscissaOf(other.back(), options.abscissa)));
    plot.whole = std::exchange(plot.x.range, options.zoom.value_or(plot.x.range));

    const Heights height(*frame.scene, other.back().best < own.back().best ? other : own, options.ordinate);
    for (const CurvePoint& point : parent ? thinned(other, plot.x.range, options) : std::vector<CurvePoint>{})
        plot.parent.append({abscissaOf(point, options.abscissa), height(point.best)});
    if (height.known()) plot.referenceY = height(*height.known());
    plot.edits = placeEdits(*whole, options.abscissa);
    plot.y = height.axis();
    // The axes fit the whole run, so that they hold still while it is scrubbed.
    ConvergencePlot all = plot;
    plotSeries(all, scene, *whole, height, options);
    plot.y.range = all.y.range = fitHeights(all, options);
    if (!frame.latest) return withSignRestored(std::move(all), scene, options.ordinate);
    plot.later = all.best;
    plotSeries(plot, scene, *frame.snapshot, height, options);
    return withSignRestored(std::move(plot), scene, options.ordinate);
}

}  // namespace heuriscope::ui
