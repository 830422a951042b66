#include "engine/population/search/planning.hpp"

#include <fmt/core.h>

#include "engine/problems/continuous/function_problem.hpp"
#include "engine/problems/routing/routing_problem.hpp"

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
    const int half = parameters.getInt("population") / 2;
    if (parameters.getInt("islands") > 1 && parameters.getInt("migrants") > half)
        throw InputError(fmt::format("migrants must be at most half the population, which is {}", half));
}

Evolution::Plan planFor(const SearchSetup& setup) {
    const ParameterValues& parameters = setup.parameters;
    requireFewMigrants(parameters);
    const RoutingProblem* routing = setup.problem.as<RoutingProblem>();
    Evolution::Plan plan{.seed = setup.seed,
                         .islands = parameters.getInt("islands"),
                         .size = parameters.getInt("population"),
                         .bounds = routing != nullptr ? std::vector<Interval>(routing->size() - 1)
                                                      : setup.problem.as<FunctionProblem>()->bounds(),
                         .inDouble = parameters.get<std::string>("precision") == "double",
                         .ordinal = routing != nullptr,
                         .scale = setup.problem->costScale(),
                         .target = setup.target.value_or(-kInfiniteCost)};
    if (!plan.inDouble) requireFloatRange(plan.bounds);
    return plan;
}

}  // namespace heuriscope
