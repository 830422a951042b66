// What a script yields is checked and evaluated here, so it cannot claim a cost.
#pragma once

#include "engine/core/evaluator.hpp"
#include "engine/core/search.hpp"
#include "engine/problems/continuous/bounds.hpp"
#include "engine/support/json.hpp"

namespace heuriscope {

class RoutingProblem;

struct Yielded {
    Solution solution;
    Cost cost = kInfiniteCost;
    double value = 0;  ///< What the script is told. Lower is better.
};

/// From the depot. Throws InputError if it has the wrong end, or lacks a fixed edge.
Tour routeOf(const RoutingProblem& problem, Tour tour);
Yielded evaluatedTour(const RoutingProblem& problem, Tour tour);

class YieldEvaluator {
public:
    /// The device outlives it.
    YieldEvaluator(const SearchSetup& setup, Device& device);

    /// The attributes of a script's `problem`.
    [[nodiscard]] const Json& facts() const { return facts_; }
    /// Throws InputError, which says what is wrong with it.
    [[nodiscard]] Solution read(const Json& yielded) const;
    std::vector<Yielded> evaluate(std::vector<Solution> solutions);

private:
    Problem problem_;
    Device& device_;
    std::vector<Interval> bounds_;
    std::unique_ptr<Evaluator> evaluator_;  ///< Of a function.
    Json facts_;
};

}  // namespace heuriscope
