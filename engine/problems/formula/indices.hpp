// Which entries of x a formula can reach. Settling that beforehand spares every evaluation the check.
#pragma once

#include <optional>

#include "engine/problems/formula/formula.hpp"

namespace heuriscope {

/// None unless the expression is a modest whole number plus whole multiples of counters.
std::optional<Index> asIndex(const Expression& expression);

/// Has an outermost sum or product run over all i from 0 to `dimension` − 1 for which its x[…] exist.
void fitRangeToVariables(Expression& fold, int dimension);

/// Throws FormulaError if an index could leave x, or one evaluation would take too long.
void checkRanges(const Expression& formula, std::string_view text, int dimension);

}  // namespace heuriscope
