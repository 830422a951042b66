#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/core/problem.hpp"
#include "engine/problems/continuous/bounds.hpp"
#include "engine/problems/continuous/function_name.hpp"
#include "engine/problems/formula/formula.hpp"

namespace heuriscope {

class BbobInstance;

/// A real function to minimise within bounds: a test function, which may be one of BBOB's, or a user's
/// formula. Cheap to copy.
///
/// Searches and curves work with its score. For a test function that is its error, the value less the
/// least value, in which small differences survive. For a formula it is the value.
///
/// A black box has `bounds`, and its `formula` is any text that tells it from others of its title. Its score
/// is NaN: only a BlackBoxProblem's Evaluator has values, and runs and their files keep those that it gave.
class FunctionProblem : public ProblemDefinition {
public:
    /// `formula` and `bounds` are for `formula:DIMENSION`, and must otherwise be empty. Throws InputError.
    explicit FunctionProblem(std::string_view name, std::string_view formula = {},
                             std::string_view bounds = {});

    [[nodiscard]] ProblemKind kind() const override { return ProblemKind::continuous; }
    [[nodiscard]] std::string name() const override { return functionName().text(); }
    [[nodiscard]] int dimension() const override { return functionName().dimension; }
    [[nodiscard]] std::string fingerprint() const override;
    [[nodiscard]] bool isValid(const Solution& solution) const override {
        return solution.x.empty() || std::ssize(solution.x) == dimension();
    }
    [[nodiscard]] ObjectiveValue evaluate(const Solution& solution) const override;
    [[nodiscard]] CostScale costScale() const override { return {}; }
    [[nodiscard]] bool hasExactCosts() const override { return false; }
    [[nodiscard]] Cost costOfTarget(double target) const override;

    [[nodiscard]] const FunctionName& functionName() const { return data_->name; }
    [[nodiscard]] bool isBlackBox() const { return functionName().isBlackBox(); }
    [[nodiscard]] const std::vector<Interval>& bounds() const { return data_->bounds; }
    /// Null for a test function.
    [[nodiscard]] const Expression* formula() const { return data_->formula ? &*data_->formula : nullptr; }

    /// Null for any other function. A GPU evaluates it in a kernel of its own: see `evaluatorFor`.
    [[nodiscard]] const BbobInstance* bbob() const { return data_->bbob.get(); }

    /// The constants of a TestPoint. Empty for a formula. A BBOB function has only the first.
    [[nodiscard]] const std::vector<double>& optimum() const { return data_->optimum; }
    [[nodiscard]] const std::vector<double>& frequencies() const { return data_->frequencies; }

    /// None for a formula.
    [[nodiscard]] std::optional<double> leastValue() const;
    [[nodiscard]] double score(std::span<const double> x) const;
    [[nodiscard]] double valueOfScore(double score) const { return score + leastValue().value_or(0); }

private:
    struct Data {
        FunctionName name;
        std::vector<Interval> bounds = {};
        std::optional<Expression> formula = {};
        std::vector<double> optimum = {};
        std::vector<double> frequencies = {};
        std::string formulaText = {};
        std::string boundsText = {};
        std::shared_ptr<const BbobInstance> bbob = {};
    };

    static Data describeTestFunction(const FunctionName& name);

    std::shared_ptr<const Data> data_;
};

inline bool isBlackBox(const Problem& problem) {
    const auto* function = problem.as<FunctionProblem>();
    return function != nullptr && function->isBlackBox();
}

}  // namespace heuriscope
