#include "engine/problems/formula/formula.hpp"

#include "engine/problems/formula/operations.hpp"

namespace heuriscope {

template <class Real>
double Formula::score(const Real* x) const {
    Real violation = 0;
    for (const Constraint& constraint : constraints) violation += evaluate(constraint.violation, x);
    if (violation != 0) return scoreByDebsRules(0, violation);
    const double least = maximises ? -evaluate(objective, x) : evaluate(objective, x);
    return constraints.empty() ? least : scoreByDebsRules(least, 0);
}

template double Formula::score(const float*) const;
template double Formula::score(const double*) const;

}  // namespace heuriscope
