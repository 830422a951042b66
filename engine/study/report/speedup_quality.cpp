// Speedups in the time to reach a cost. They are smaller than those for equal work wherever the larger size
// that fills a device does not search better.
#include <algorithm>

#include "engine/study/report/speedup_timings.hpp"

namespace heuriscope {
namespace {

/// The median over seeds; +∞ if half of them or more never reach it.
double secondsToReach(const SpeedupTimings& timings, int size, const SpeedupPlan::Platform& one,
                      double cost) {
    const std::vector<double> seconds = timings.valuesOf({size}, one, [cost](const Outcome& run) {
        const std::vector<CurvePoint> curve = fallingCurveOf(run);
        const auto reached =
            std::ranges::find_if(curve, [cost](const CurvePoint& point) { return point.best <= cost; });
        return reached == curve.end() ? HUGE_VAL : reached->seconds;
    });
    return seconds.empty() ? HUGE_VAL : median(seconds);
}

/// The lowest cost that all seeds have by this share of their iterations.
double costReached(const SpeedupTimings& timings, int size, const SpeedupPlan::Platform& one, double share) {
    const std::vector<double> costs = timings.valuesOf({size}, one, [share](const Outcome& run) {
        const auto after = std::ranges::upper_bound(
            run.curve, std::llround(share * static_cast<double>(run.iterations)), {}, &CurvePoint::iteration);
        return after == run.curve.begin() ? HUGE_VAL
                                          : signedAsIn(run.spec, Measure::cost, std::prev(after)->best);
    });
    return costs.empty() ? HUGE_VAL : std::ranges::max(costs);
}

void addRatio(Chart::Series& series, double x, double slow, double fast) {
    if (std::isfinite(slow) && std::isfinite(fast) && fast > 0) series.points.push_back({x, slow / fast});
}

/// Each size is a problem of its own.
void addEachSize(Chart& chart, const SpeedupTimings& timings) {
    const auto& platforms = timings.plan.compared;
    chart.caption = (timings.plan.study.spec.maximises() ? "To the highest value" : "To the lowest cost") +
                    std::string(" that every run of the size reached. ") + chart.caption;
    for (int size = 0; size <= timings.plan.largest(); ++size) {
        double cost = -HUGE_VAL;
        for (const auto& one : platforms) cost = std::max(cost, costReached(timings, size, one, 1));
        for (std::size_t at = 1; at < platforms.size() && std::isfinite(cost); ++at) {
            addRatio(chart.series[at - 1], timings.sizes.places[size],
                     secondsToReach(timings, size, platforms.front(), cost),
                     secondsToReach(timings, size, platforms[at], cost));
        }
    }
    chart.series.push_back(timings.level("1 core", 1));
}

/// All sizes solve one problem, so each platform takes the size that suits it best.
void addBestSizes(Chart& chart, const SpeedupTimings& timings) {
    const SpeedupPlan& plan = timings.plan;
    chart.caption = "Each device has the " + plan.sizes.name + " with which it reaches the cost soonest. " +
                    chart.caption;
    chart.x = {"Cost to reach, from easy to hard"};
    const auto leastOverSizes = [&plan](const auto& valueAt) {
        double least = HUGE_VAL;
        for (int size = 0; size <= plan.largest(); ++size) least = std::min(least, valueAt(size));
        return least;
    };
    double last = HUGE_VAL;
    for (const double share : {1 / 64.0, 1 / 16.0, 1 / 4.0, 1 / 2.0, 1.0}) {
        const double cost = leastOverSizes(
            [&](int size) { return costReached(timings, size, plan.compared.front(), share); });
        if (cost >= last) continue;
        const auto soonest = [&](const SpeedupPlan::Platform& one) {
            return leastOverSizes([&](int size) { return secondsToReach(timings, size, one, cost); });
        };
        for (std::size_t at = 1; at < plan.compared.size(); ++at) {
            addRatio(chart.series[at - 1], static_cast<double>(chart.x.categories.size()),
                     soonest(plan.compared.front()), soonest(plan.compared[at]));
        }
        last = cost;
        chart.x.categories.push_back(shortNumber(signedAsIn(plan.study.spec, Measure::cost, cost), 4));
    }
    chart.series.push_back(
        {"1 core", {{0, 1}, {static_cast<double>(chart.x.categories.size()) - 1, 1}}, true});
}

}  // namespace

Chart qualitySpeedup(const SpeedupTimings& timings) {
    const SpeedupPlan& plan = timings.plan;
    Chart chart =
        timings.overSizes("quality-speedup", "Speedup in time to quality", "Speedup over 1 core (times)");
    chart.caption = "Ratios of median times over " + std::to_string(plan.study.seeds) +
                    " runs; set-up left out. " + hardwareNote(timings.outcomes);
    for (const auto& one : std::span(plan.compared).subspan(1))
        chart.series.push_back({timings.label(one, 0, plan.largest())});
    const bool isOneProblem = std::ranges::none_of(plan.sizes.levels, [](const Level& level) {
        return level.settings.has("instance") || level.settings.has("dimension") ||
               level.settings.has("objective") || level.settings.has("depot") || level.settings.has("end");
    });
    isOneProblem ? addBestSizes(chart, timings) : addEachSize(chart, timings);
    suitScale(chart);
    return chart;
}

}  // namespace heuriscope
