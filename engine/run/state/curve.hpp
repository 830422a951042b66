#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/iteration_stats.hpp"

namespace heuriscope {

/// The search after one iteration, with a route's costs, a test function's errors or a formula's values.
struct CurvePoint {
    std::int64_t iteration = 0;
    std::int64_t evaluations = 0;
    double seconds = 0;
    double best = 0;  ///< So far. The other three are over the searches' present solutions.
    double lowest = 0;
    double mean = 0;
    double highest = 0;
    PopulationStats population = {};
};

/// With every cost negated, and so `lowest` and `highest` exchanged. It turns what a search minimises into
/// values that are maximised, and back.
CurvePoint mirrored(CurvePoint point);
std::vector<CurvePoint> mirrored(std::vector<CurvePoint> points);

/// A run's history in bounded memory. It keeps every early point and ever fewer later ones, evenly
/// spaced on a logarithmic scale; the newest point is always there.
class Curve {
public:
    static constexpr std::size_t kMostPoints = 4096;

    void append(const CurvePoint& point);
    [[nodiscard]] const std::vector<CurvePoint>& points() const { return points_; }
    /// The points of earlier iterations.
    [[nodiscard]] Curve before(std::int64_t iteration) const;

private:
    std::vector<CurvePoint> points_;
    double growth_ = 1.0 / 1024;  ///< How much later than its predecessor a point must be, to stay.
};

}  // namespace heuriscope
