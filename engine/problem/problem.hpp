#pragma once

#include <variant>

#include "engine/problem/function_problem.hpp"
#include "engine/problem/routing_problem.hpp"

namespace heuriscope {

/// What a run minimises: a route's cost or a function. Cheap to copy.
class Problem {
public:
    Problem(RoutingProblem routing) : kind_(std::move(routing)) {}
    Problem(FunctionProblem function) : kind_(std::move(function)) {}

    // Each is null for the other kind.
    [[nodiscard]] const RoutingProblem* routing() const { return std::get_if<RoutingProblem>(&kind_); }
    [[nodiscard]] const FunctionProblem* function() const { return std::get_if<FunctionProblem>(&kind_); }

    [[nodiscard]] std::string name() const;

    /// Gives costs as curves show them: a route's cost, or a function's score.
    [[nodiscard]] CostScale costScale() const { return {routing() != nullptr ? 1 / routing()->scale() : 0}; }
    /// The highest Cost that may meet a target for the objective's value. Where a search's costs are rounded,
    /// only the solution's own value can tell.
    [[nodiscard]] Cost costOfTarget(double target) const;

private:
    std::variant<RoutingProblem, FunctionProblem> kind_;
};

}  // namespace heuriscope
