#include "engine/study/report/curves.hpp"

#include <algorithm>

#include "engine/study/statistics/statistics.hpp"

namespace heuriscope {

std::vector<CurvePoint> gainsOf(const Curve& curve) {
    std::vector<CurvePoint> gains;
    for (const CurvePoint& point : curve.points()) {
        if (!std::isfinite(point.best)) continue;  // A batch logs its first generation even with no value.
        if (gains.empty() || point.best != gains.back().best || &point == &curve.points().back())
            gains.push_back({point.iteration, point.evaluations, point.seconds, point.best});
    }
    return gains;
}

std::vector<Quartiles> quartilesOf(const std::vector<Repeat>& repeats, int places,
                                   const std::function<double(const CurvePoint&)>& along) {
    double first = 0;
    double last = 0;
    for (const Repeat& repeat : repeats) {
        if (repeat.curve.empty()) continue;
        if (repeat.curve.front().iteration <= 1) first = std::max(first, along(repeat.curve.front()));
        last = std::max(last, along(repeat.curve.back()));
    }
    std::vector<Quartiles> band;
    for (int place = 0; place < places && !repeats.empty(); ++place) {
        const double at = std::lerp(first, last, place / std::max(places - 1.0, 1.0));
        std::vector<double> costs;
        for (const Repeat& repeat : repeats) {
            const auto after = std::ranges::upper_bound(repeat.curve, at, {}, along);
            costs.push_back(after == repeat.curve.begin() ? HUGE_VAL : std::prev(after)->best);
        }
        if (std::isinf(median(costs))) continue;
        band.push_back({at, quantile(costs, 0.25), quantile(costs, 0.5), quantile(costs, 0.75)});
    }
    return band;
}

}  // namespace heuriscope
