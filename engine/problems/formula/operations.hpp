// What a formula's comparisons, conditions and constraints come to, on every device. NVRTC compiles it too.
#pragma once

#include "engine/support/portable_math.hpp"

namespace heuriscope {

/// 1 or 0; but NaN if an operand is, so that a condition cannot hide that something has no value.
template <class Real>
HS_PORTABLE Real truthOf(bool holds, Real one, Real other) {
    const Real truth = holds ? 1 : 0;
    return std::isnan(one) ? one : (std::isnan(other) ? other : truth);
}

template <class Real>
HS_PORTABLE Real isBelow(Real one, Real other) {
    return truthOf(one < other, one, other);
}

template <class Real>
HS_PORTABLE Real isAtMost(Real one, Real other) {
    return truthOf(one <= other, one, other);
}

template <class Real>
HS_PORTABLE Real areEqual(Real one, Real other) {
    return truthOf(one == other, one, other);
}

template <class Real>
HS_PORTABLE Real isFalse(Real condition) {
    return areEqual(condition, Real{0});
}

/// The branch that is not taken need have no value.
template <class Real>
HS_PORTABLE Real choose(Real condition, Real ifTrue, Real ifFalse) {
    return std::isnan(condition) ? condition : (condition != 0 ? ifTrue : ifFalse);
}

/// As in C, the second counts only where the first does not settle it.
template <class Real>
HS_PORTABLE Real bothHold(Real one, Real other) {
    return choose(one, 1 - isFalse(other), Real{0});
}

template <class Real>
HS_PORTABLE Real eitherHolds(Real one, Real other) {
    return choose(one, Real{1}, 1 - isFalse(other));
}

/// Under constraints, scores from here up are those of infeasible points.
inline constexpr double kLeastInfeasibleScore = 0x1p780;

/// Deb's (2000) rules as one number to minimise: a feasible point beats any other, two feasible points
/// compare by `objective`, and two infeasible ones by `violation`, which an exact scaling lifts above all
/// objectives.
HS_PORTABLE double scoreByDebsRules(double objective, double violation) {
    if (violation != 0) return greaterOrNan(violation * 0x1p840, kLeastInfeasibleScore);
    return objective < kLeastInfeasibleScore ? objective : objective * 0x1p1000;  // Overflows to no value.
}

}  // namespace heuriscope
