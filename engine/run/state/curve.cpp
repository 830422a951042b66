#include "engine/run/state/curve.hpp"

#include <utility>

namespace heuriscope {

CurvePoint mirrored(CurvePoint point) {
    std::swap(point.lowest, point.highest);
    for (double* cost : {&point.best, &point.lowest, &point.mean, &point.highest}) *cost = 0 - *cost;
    for (float& cost : point.population.islandLowest) cost = 0 - cost;
    return point;
}

std::vector<CurvePoint> mirrored(std::vector<CurvePoint> points) {
    for (CurvePoint& point : points) point = mirrored(point);
    return points;
}

void Curve::append(const CurvePoint& point) {
    if (points_.size() >= 2) {
        const auto previous = static_cast<double>(points_[points_.size() - 2].iteration);
        if (static_cast<double>(points_.back().iteration) < previous * (1 + growth_)) points_.pop_back();
    }
    points_.push_back(point);
    if (points_.size() <= kMostPoints) return;
    growth_ *= 2;
    for (const CurvePoint& earlier : std::exchange(points_, {})) append(earlier);
}

Curve Curve::before(std::int64_t iteration) const {
    Curve earlier = *this;
    std::erase_if(earlier.points_,
                  [iteration](const CurvePoint& point) { return point.iteration >= iteration; });
    return earlier;
}

}  // namespace heuriscope
