// Which entries of x and of its columns a formula can reach. Settling that beforehand spares every evaluation
// the check.
#pragma once

#include <optional>

#include "engine/problems/formula/expression.hpp"

namespace heuriscope {

/// None unless the expression is a modest whole number plus whole multiples of counters.
std::optional<Index> asIndex(const Expression& expression);

/// How many entries x has, and how many each column.
struct EntryCounts {
    int variables = 0;
    int rows = 0;

    [[nodiscard]] int of(const Expression& entry) const {
        return entry.kind == Expression::Kind::column ? rows : variables;
    }
};

/// Whether the outermost counter indexes x, for a `kind` of variable, or a column.
bool stepsThrough(const Expression& term, Expression::Kind kind);

/// Has an outermost sum or product run over all i for which its entries exist: over the rows if it steps
/// through a column, and otherwise over the variables.
void fitRangeToEntries(Expression& fold, EntryCounts counts);

/// Throws FormulaError if an index could leave x or a column, or one evaluation would take too long.
void checkRanges(const Expression& formula, std::string_view text, EntryCounts counts);

}  // namespace heuriscope
