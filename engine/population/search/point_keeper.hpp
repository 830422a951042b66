#pragma once

#include "engine/problems/continuous/function_problem.hpp"
#include "engine/support/state_archive.hpp"

namespace heuriscope {

/// Turns a search's best genes into a point that is within the bounds, whole where it must be, and has a
/// value in double.
class PointKeeper {
public:
    explicit PointKeeper(FunctionProblem function) : function_(std::move(function)) {}

    /// Empty if there is no such point near them.
    std::vector<double> pointFor(std::vector<double> genes);

    void save(StateArchive& checkpoint) const { checkpoint.put("anchor", anchor_); }
    void restore(const StateArchive& checkpoint) {
        anchor_ = checkpoint.get<double>("anchor");
        if (!anchor_.empty() && std::ssize(anchor_) != function_.dimension()) throw Damaged("anchor");
    }

private:
    FunctionProblem function_;
    std::vector<double> anchor_;  ///< The first point that had a value.
};

}  // namespace heuriscope
