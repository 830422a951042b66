#include "ui/models/convergence_plot.hpp"

#include <algorithm>

#include "ui/models/format.hpp"

namespace heuriscope::ui {
namespace {

// A gap of zero has no logarithm, so all gaps up to this are drawn on the chart's floor.
constexpr double kSmallestLogGap = 0.001;
// The first descent falls from many times the final cost, and would flatten all that follows.
constexpr double kShareLeftOutOfRange = 0.04;

double abscissaOf(const CurvePoint& point, Abscissa abscissa) {
    if (abscissa == Abscissa::time) return point.seconds;
    return static_cast<double>(abscissa == Abscissa::iterations ? point.iteration : point.evaluations);
}

QString titleOf(Abscissa abscissa) {
    if (abscissa == Abscissa::time) return "Search time (s)";
    return abscissa == Abscissa::iterations ? "Iterations" : "Moves evaluated";
}

/// Turns costs into heights. Gaps are from the published value or, failing that, from the best found.
class Heights {
public:
    Heights(const Scene& scene, double bestFound, Ordinate ordinate) : ordinate_(ordinate), base_(bestFound) {
        title_ = "Gap to best found (%)";
        const auto& reference = scene.reference;
        const bool fallsOffTheLog =
            ordinate == Ordinate::logGap && reference && reference->gapPercent(bestFound) < 0;
        if (reference && !fallsOffTheLog) {
            base_ = static_cast<double>(reference->value);
            title_ = reference->optimal ? "Gap to optimum (%)" : "Gap to best known (%)";
        }
        if (ordinate == Ordinate::cost) title_ = "Cost (" + distanceUnit(scene.problem.instance()) + ")";
    }

    [[nodiscard]] const QString& title() const { return title_; }

    double operator()(double cost) const {
        if (ordinate_ == Ordinate::cost) return cost;
        const double gap = base_ > 0 ? 100 * (cost - base_) / base_ : 0;
        return ordinate_ == Ordinate::gap ? gap : std::log10(std::max(gap, kSmallestLogGap));
    }

private:
    Ordinate ordinate_;
    double base_;
    QString title_;
};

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
    const double from = showsAll ? plot.x.range.low : plot.x.range.at(kShareLeftOutOfRange);
    Range range{plot.best.back().y(), plot.best.back().y()};
    for (const QPointF& point : plot.highest) {
        if (point.x() >= from) range.high = std::max(range.high, point.y());
    }
    if (plot.referenceY && !options.zoom) {
        range = {std::min(range.low, *plot.referenceY), std::max(range.high, *plot.referenceY)};
    }
    if (options.ordinate == Ordinate::logGap)
        return {std::floor(range.low) - 0.2, std::floor(range.high) + 1};
    const double margin = range.span() > 0 ? 0.06 * range.span() : std::max(0.01 * std::abs(range.low), 0.01);
    return {range.low - margin, range.high + margin};
}

}  // namespace

ConvergencePlot plotConvergence(const Frame& frame, const ConvergenceOptions& options) {
    ConvergencePlot plot;
    plot.x.title = titleOf(options.abscissa);
    if (!frame.snapshot || frame.snapshot->curve.points().empty()) return plot;
    const std::vector<CurvePoint>& points = frame.snapshot->curve.points();
    plot.whole = {0, std::max(abscissaOf(points.back(), options.abscissa), 1e-6)};
    plot.x.range = options.zoom.value_or(plot.whole);

    const Heights height(*frame.scene, points.back().best, options.ordinate);
    plot.sources = thinned(points, plot.x.range, options);
    for (const CurvePoint& point : plot.sources) {
        const double x = abscissaOf(point, options.abscissa);
        plot.best.append({x, height(point.best)});
        plot.mean.append({x, height(point.mean)});
        plot.lowest.append({x, height(point.lowest)});
        plot.highest.append({x, height(point.highest)});
    }
    if (const auto& reference = frame.scene->reference)
        plot.referenceY = height(static_cast<double>(reference->value));
    plot.y = {height.title(), fitHeights(plot, options), options.ordinate == Ordinate::logGap};
    return plot;
}

}  // namespace heuriscope::ui
