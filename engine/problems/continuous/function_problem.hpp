#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/core/problem.hpp"
#include "engine/problems/continuous/bounds.hpp"
#include "engine/problems/continuous/function_name.hpp"
#include "engine/support/errors.hpp"

namespace heuriscope {

class BbobInstance;
struct DataTable;
struct Formula;

/// A real function to optimise within bounds: a test function, which may be one of BBOB's, or a user's
/// formula. Cheap to copy.
///
/// Searches minimise its score. For a test function that is its error, the value less the least value, in
/// which small differences survive, and curves hold it too. For a formula see Formula::score; its curves hold
/// the values of feasible points.
///
/// A black box has `bounds`, and its `formula` is any text that tells it from others of its title. Its score
/// is NaN: only a BlackBoxProblem's Evaluator has values, and runs and their files keep those that it gave.
class FunctionProblem : public ProblemDefinition {
public:
    /// `formula`, `bounds` and `data` are for `formula:DIMENSION`, and must otherwise be empty. Throws
    /// InputError.
    explicit FunctionProblem(std::string_view name, std::string_view formula = {},
                             std::string_view bounds = {}, const DataTable* data = nullptr);

    [[nodiscard]] ProblemKind kind() const override { return ProblemKind::continuous; }
    [[nodiscard]] std::string name() const override { return functionName().text(); }
    [[nodiscard]] int dimension() const override { return functionName().dimension; }
    [[nodiscard]] std::string fingerprint() const override { return data_->fingerprint; }
    [[nodiscard]] bool isValid(const Solution& solution) const override {
        return solution.x.empty() || std::ssize(solution.x) == dimension();
    }
    [[nodiscard]] ObjectiveValue evaluate(const Solution& solution) const override;
    [[nodiscard]] CostScale costScale() const override;
    [[nodiscard]] bool hasExactCosts() const override { return false; }
    [[nodiscard]] Cost costOfTarget(double target) const override;
    [[nodiscard]] bool reachesTarget(const ObjectiveValue& value, double target) const override;
    [[nodiscard]] bool maximises() const override;

    [[nodiscard]] const FunctionName& functionName() const { return data_->name; }
    [[nodiscard]] bool isBlackBox() const { return functionName().isBlackBox(); }
    /// Of a search's genes. An integer variable's reach almost a half beyond its ends, so that each of its
    /// values has an equal share.
    [[nodiscard]] const std::vector<Interval>& bounds() const { return data_->bounds; }
    /// Null for a test function.
    [[nodiscard]] const Formula* formula() const { return data_->formula.get(); }
    [[nodiscard]] bool hasConstraints() const;
    [[nodiscard]] bool isInteger(int variable) const;
    /// The value that a gene stands for: itself, or for an integer variable the nearest integer.
    [[nodiscard]] double valueOfGene(int variable, double gene) const;
    /// By how much a point breaks each of the formula's constraints.
    [[nodiscard]] std::vector<double> violations(std::span<const double> x) const;

    /// Null for any other function. A GPU evaluates it in a kernel of its own: see `evaluatorFor`.
    [[nodiscard]] const BbobInstance* bbob() const { return data_->bbob.get(); }

    /// The constants of a TestPoint. Empty for a formula. A BBOB function has only the first.
    [[nodiscard]] const std::vector<double>& optimum() const { return data_->optimum; }
    [[nodiscard]] const std::vector<double>& frequencies() const { return data_->frequencies; }

    /// None for a formula.
    [[nodiscard]] std::optional<double> leastValue() const;
    [[nodiscard]] double score(std::span<const double> x) const;
    /// NaN for an infeasible point's.
    [[nodiscard]] double valueOfScore(double score) const;

private:
    struct Data {
        FunctionName name;
        std::vector<Interval> bounds = {};
        std::shared_ptr<const Formula> formula = {};
        std::vector<double> optimum = {};
        std::vector<double> frequencies = {};
        std::string fingerprint = {};
        std::shared_ptr<const BbobInstance> bbob = {};
    };

    static Data describeFormula(const FunctionName& name, std::string_view text, std::string_view bounds,
                                const DataTable& table);
    static Data describeTestFunction(const FunctionName& name);

    /// What is added to an error before it is compared with a target.
    [[nodiscard]] double targetOffset() const;

    std::shared_ptr<const Data> data_;
};

inline bool isBlackBox(const Problem& problem) {
    const auto* function = problem.as<FunctionProblem>();
    return function != nullptr && function->isBlackBox();
}

}  // namespace heuriscope
