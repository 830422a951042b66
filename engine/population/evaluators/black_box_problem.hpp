#pragma once

#include "engine/core/evaluator.hpp"
#include "engine/problems/continuous/function_problem.hpp"

namespace heuriscope {

/// A function `black-box:DIMENSION[:TITLE]` that brings its own Evaluator, which is given each generation
/// whole. Every algorithm for functions can search it. A run file holds only its name and bounds, and opens
/// as a plain FunctionProblem, which can be shown but not searched.
class BlackBoxProblem : public FunctionProblem {
public:
    /// A run's spec must have the same three as its instance, formula and bounds. Throws InputError.
    using FunctionProblem::FunctionProblem;

    /// For a search on that device, which outlives it. Its costs come from costOfReal.
    [[nodiscard]] virtual std::unique_ptr<Evaluator> makeEvaluator(Device& device) const = 0;

    /// Outside any generation, as one batch of genes in that precision.
    [[nodiscard]] std::vector<Cost> costsOf(const std::vector<std::vector<double>>& points, bool inDouble,
                                            Device& device) const;
};

/// Throws InputError for a black box without its Evaluator.
void requireEvaluator(const Problem& problem);

/// As parseBounds reads them, to the last bit.
std::string boundsText(std::span<const Interval> bounds);

}  // namespace heuriscope
