#include "engine/algorithms/population/planning.hpp"

#include <fmt/core.h>

namespace heuriscope {
namespace {

void requireFloatRange(const std::vector<Interval>& bounds) {
    constexpr double kLargest = 1e37;  // Leaves room to add a few of them up.
    for (std::size_t at = 0; at < bounds.size(); ++at) {
        if (bounds[at].lower < -kLargest || bounds[at].upper > kLargest)
            throw InputError(
                fmt::format("the bounds of x[{}] are too large for float; set precision=double", at));
    }
}

}  // namespace

void requireFewMigrants(const ParameterValues& parameters) {
    const int half = parameters.whole("population") / 2;
    if (parameters.whole("islands") > 1 && parameters.whole("migrants") > half)
        throw InputError(fmt::format("migrants must be at most half the population, which is {}", half));
}

Evolution::Plan planFor(const SolverSetup& setup) {
    const ParameterValues& parameters = setup.parameters;
    requireFewMigrants(parameters);
    const RoutingProblem* routing = setup.problem.routing();
    Evolution::Plan plan{.seed = setup.seed,
                         .islands = parameters.whole("islands"),
                         .size = parameters.whole("population"),
                         .bounds = routing != nullptr ? std::vector<Interval>(routing->size() - 1)
                                                      : setup.problem.function()->bounds(),
                         .inDouble = parameters.get<std::string>("precision") == "double",
                         .ordinal = routing != nullptr,
                         .scale = setup.problem.costScale(),
                         .target = setup.target.value_or(-kInfiniteCost)};
    if (!plan.inDouble) requireFloatRange(plan.bounds);
    return plan;
}

}  // namespace heuriscope
