#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/problem/bounds.hpp"
#include "engine/problem/formula/formula.hpp"
#include "engine/problem/function_name.hpp"

namespace heuriscope {

/// A real function to minimise within bounds: a test function, or a user's formula. Cheap to copy.
///
/// Searches and curves work with its score. For a test function that is its error, the value less the
/// least value, in which small differences survive. For a formula it is the value.
class FunctionProblem {
public:
    /// `formula` and `bounds` are for `formula:DIMENSION`, and must otherwise be empty. Throws InputError.
    explicit FunctionProblem(std::string_view name, std::string_view formula = {},
                             std::string_view bounds = {});

    [[nodiscard]] const FunctionName& name() const { return data_->name; }
    [[nodiscard]] int dimension() const { return name().dimension; }
    [[nodiscard]] const std::vector<Interval>& bounds() const { return data_->bounds; }
    /// Null for a test function.
    [[nodiscard]] const Expression* formula() const { return data_->formula ? &*data_->formula : nullptr; }

    /// The constants of a TestPoint. Empty for a formula.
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
    };

    static Data describeTestFunction(const FunctionName& name);

    std::shared_ptr<const Data> data_;
};

}  // namespace heuriscope
