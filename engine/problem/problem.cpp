#include "engine/problem/problem.hpp"

#include <algorithm>

namespace heuriscope {

std::string Problem::name() const {
    return routing() != nullptr ? routing()->instance().name : function()->name().text();
}

Cost Problem::costOfTarget(double target) const {
    if (function() != nullptr) return costOfReal(target - function()->valueOfScore(0));
    const RoutingProblem& problem = *routing();
    // In fixed point each edge may be half a unit long, which must not hide a route that is on target.
    const double size = problem.size();
    const double slack = problem.hasWholeDistances() ? 0 : size * (problem.isLatency() ? size + 1 : 2) / 4;
    return static_cast<Cost>(std::min(target * problem.scale() + slack, 0x1p62));
}

}  // namespace heuriscope
