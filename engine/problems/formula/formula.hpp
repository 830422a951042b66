// A user's problem, parsed. docs/functions.md describes the language.
#pragma once

#include "engine/problems/formula/data_table.hpp"
#include "engine/problems/formula/expression.hpp"

namespace heuriscope {

struct Constraint {
    std::string text;
    Expression violation;  ///< 0 where it holds, and above 0 elsewhere.
};

/// Its expressions round the integer variables that they read, so a search may treat all as real.
struct Formula {
    Expression objective;
    bool maximises = false;
    std::vector<Constraint> constraints = {};
    std::vector<bool> isInteger = {};  ///< For each variable; empty if none is.
    std::vector<double> data = {};     ///< The columns that it reads, one after another.
    int rows = 0;                      ///< Of its table, if it has one.

    template <class Real>
    [[nodiscard]] Real evaluate(const Expression& part, const Real* x) const {
        return evaluateExpression(part, x, data.data());
    }

    /// What a search minimises: the objective, negated if it is maximised, under Deb's rules.
    template <class Real>
    [[nodiscard]] double score(const Real* x) const;
};

/// Throws FormulaError. Every index in the result is known to lie within x or within its column.
Formula parseFormula(std::string_view text, int dimension, const DataTable& table = {});

/// Whether it opens with `maximise`. The rest may be anything.
bool asksToMaximise(std::string_view text);

/// Its score as a CUDA expression in `x`, `data`, `Real` and `lanes`. That is made from the trees, and holds
/// none of the user's text.
std::string toCuda(const Formula& formula);

}  // namespace heuriscope
