// Constraints and integer variables, as plain expressions that every device can evaluate.
#pragma once

#include "engine/problems/formula/formula.hpp"

namespace heuriscope {

/// Whether it is a comparison, or made of them by `and`, `or`, `not` or `all`.
bool isCondition(const Expression& expression);

struct ConstraintTolerances {
    double equality = 0;    ///< How far the sides of `=` may differ.
    double inequality = 0;  ///< How far the sides of `<=` may be out of order.
};

/// By how much a condition fails: 0 where it holds.
Expression violationOf(Expression condition, ConstraintTolerances tolerances);

/// Makes its expressions round each integer variable that they read.
void roundIntegerVariables(Formula& formula);

/// Sets Expression::countersRead throughout.
void noteCountersRead(Expression& expression);

}  // namespace heuriscope
