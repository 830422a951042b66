#pragma once

#include "engine/problem/function_problem.hpp"

namespace heuriscope {

/// Turns a search's best genes into a point that is within the bounds and has a value in double.
class PointKeeper {
public:
    explicit PointKeeper(FunctionProblem function) : function_(std::move(function)) {}

    /// Empty if there is no such point near them.
    std::vector<double> pointFor(std::vector<double> genes);

private:
    FunctionProblem function_;
    std::vector<double> anchor_;  ///< The first point that had a value.
};

}  // namespace heuriscope
