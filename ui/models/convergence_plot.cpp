#include "ui/models/convergence_plot.hpp"

#include <algorithm>

#include "ui/models/format.hpp"

namespace heuriscope::ui {
namespace {

// A gap of zero has no logarithm, so all gaps up to this are drawn on the chart's floor.
constexpr double kSmallestLogGap = 0.001;
// The first descent falls from many times the final cost, and would flatten all that follows.
constexpr double kShareLeftOutOfRange = 0.04;
// As a multiple of the height that the spread seldom passes.
constexpr double kTallestPeak = 4;

double abscissaOf(const CurvePoint& point, Abscissa abscissa) {
    if (abscissa == Abscissa::time) return point.seconds;
    return static_cast<double>(abscissa == Abscissa::iterations ? point.iteration : point.evaluations);
}

QString titleOf(Abscissa abscissa) {
    if (abscissa == Abscissa::time) return "Search time (s)";
    return abscissa == Abscissa::iterations ? "Iterations" : "Evaluations";
}

/// Turns a curve's values into heights. Gaps and errors are from the known value or, failing that, from the
/// best found.
class Heights {
public:
    Heights(const Scene& scene, const std::vector<CurvePoint>& points, Ordinate ordinate)
        : base_(points.back().best), isLog_(ordinate == Ordinate::logGap) {
        if (const FunctionProblem* function = scene.problem.function()) {
            suitFunction(*function, points, ordinate);
        } else {
            suitRoutes(scene, ordinate);
        }
    }

    [[nodiscard]] const Axis& axis() const { return axis_; }
    [[nodiscard]] std::optional<double> known() const { return known_; }

    double operator()(double value) const {
        const double height = std::clamp((value - base_) * factor_, -kLargestPlotted, kLargestPlotted);
        return isLog_ ? std::log10(std::max(height, floor_)) : height;
    }

private:
    void suitRoutes(const Scene& scene, Ordinate ordinate) {
        axis_ = {"Gap to best found (%)", {}, isLog_ ? Axis::Scale::logPercent : Axis::Scale::linear};
        const auto& reference = scene.reference;
        if (reference) known_ = static_cast<double>(reference->value);
        if (reference && (!isLog_ || base_ >= *known_)) {
            base_ = *known_;
            axis_.title = reference->optimal ? "Gap to optimum (%)" : "Gap to best known (%)";
        }
        factor_ = base_ > 0 ? 100 / base_ : 0;
        if (ordinate != Ordinate::cost) return;
        axis_.title = "Cost (" + distanceUnit(scene.routing().instance()) + ")";
        base_ = 0;
        factor_ = 1;
    }

    void suitFunction(const FunctionProblem& function, const std::vector<CurvePoint>& points,
                      Ordinate ordinate) {
        axis_ = {"Cost above the best found", {}, isLog_ ? Axis::Scale::log : Axis::Scale::linear};
        if (function.leastValue()) {
            axis_.title = "Error (cost above the optimum)";
            known_ = base_ = 0;
        }
        // An error of 0 goes a step below the least that is not.
        for (const CurvePoint& point : points) {
            if (point.best > base_) floor_ = std::max((point.best - base_) / 10, 1e-300);
        }
        if (isLog_) known_.reset();
        if (ordinate != Ordinate::cost) return;
        axis_.title = "Cost";
        base_ = -function.valueOfScore(0);
    }

    double base_;
    double factor_ = 1;
    bool isLog_;
    double floor_ = kSmallestLogGap;
    std::optional<double> known_;
    Axis axis_;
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
    const auto firstShown = std::ranges::lower_bound(plot.best, from, {}, &QPointF::x) - plot.best.begin();
    if (firstShown < plot.best.size()) {
        QList<QPointF> tops = plot.highest.mid(firstShown);
        std::ranges::sort(tops, {}, &QPointF::y);
        // A fresh start is a brief peak, which would flatten the rest.
        const double usual = range.low + kTallestPeak * (tops[tops.size() * 17 / 20].y() - range.low);
        range.high = showsAll ? tops.back().y()
                              : std::clamp(usual, plot.best[firstShown].y(),
                                           std::max(tops.back().y(), plot.best[firstShown].y()));
    }
    if (plot.referenceY && !options.zoom) {
        range = {std::min(range.low, *plot.referenceY), std::max(range.high, *plot.referenceY)};
    }
    if (options.ordinate == Ordinate::logGap)
        return {std::floor(range.low) - 0.2, std::floor(range.high) + 1};
    return range.padded();
}

}  // namespace

ConvergencePlot plotConvergence(const Frame& frame, const ConvergenceOptions& options) {
    ConvergencePlot plot;
    plot.x.title = titleOf(options.abscissa);
    if (!frame.snapshot || frame.snapshot->curve.points().empty()) return plot;
    const std::vector<CurvePoint>& points = frame.snapshot->curve.points();
    plot.whole = {0, std::max(abscissaOf(points.back(), options.abscissa), 1e-6)};
    plot.x.range = options.zoom.value_or(plot.whole);
    if (options.abscissa == Abscissa::time && plot.whole.high < 0.1)
        plot.x = {"Search time (ms)", plot.x.range, Axis::Scale::linear, 1000};

    const Heights height(*frame.scene, points, options.ordinate);
    plot.sources = thinned(points, plot.x.range, options);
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
    if (height.known()) plot.referenceY = height(*height.known());
    plot.y = height.axis();
    plot.y.range = fitHeights(plot, options);
    return plot;
}

}  // namespace heuriscope::ui
