#pragma once

#include "engine/core/evaluator.hpp"
#include "engine/core/problem.hpp"
#include "engine/problems/continuous/bounds.hpp"

namespace heuriscope {

/// A continuous problem that brings its own Evaluator, which is given each generation whole. Every population
/// algorithm can search it.
class BlackBoxProblem : public ProblemDefinition {
public:
    [[nodiscard]] virtual std::vector<Interval> bounds() const = 0;
    /// For a search on that device, which outlives it. Its costs come from costOfReal.
    [[nodiscard]] virtual std::unique_ptr<Evaluator> makeEvaluator(Device& device) const = 0;
};

}  // namespace heuriscope
