#include "engine/problem/problem.hpp"

#include <algorithm>
#include <numeric>

namespace heuriscope {
namespace {

/// By bisection, since adding the least value rounds: many scores give the target's very value.
Cost highestScoreWithin(const FunctionProblem& function, double target) {
    Cost within = costOfReal(std::numeric_limits<double>::lowest());
    Cost beyond = costOfReal(std::numeric_limits<double>::max()) + 1;
    while (within + 1 < beyond) {
        const Cost middle = std::midpoint(within, beyond);
        (function.valueOfScore(realOfCost(middle)) <= target ? within : beyond) = middle;
    }
    return within;
}

}  // namespace

std::string Problem::name() const {
    return routing() != nullptr ? routing()->instance().name : function()->name().text();
}

Cost Problem::costOfTarget(double target) const {
    if (function() != nullptr) return highestScoreWithin(*function(), target);
    const RoutingProblem& problem = *routing();
    // In fixed point each edge may be half a unit long, which must not hide a route that is on target.
    const double size = problem.size();
    const double slack = problem.hasWholeDistances() ? 0 : size * (problem.isLatency() ? size + 1 : 2) / 4;
    return static_cast<Cost>(std::min(target * problem.scale() + slack, 0x1p62));
}

}  // namespace heuriscope
