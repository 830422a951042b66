#include "engine/population/search/precision.hpp"

#include <algorithm>

#include "engine/problems/continuous/function_problem.hpp"
#include "engine/problems/formula/formula.hpp"

namespace heuriscope {
namespace {

/// docs/functions.md has the measurements behind this.
bool floatSuffices(const SearchSetup& setup) {
    constexpr double kLeastErrorInFloat = 1e-15;  // Well above where the squares of offsets underflow.
    if (setup.problem->kind() == ProblemKind::routing) return true;  // Only the order of its keys matters.
    const FunctionProblem* function = setup.problem.as<FunctionProblem>();
    if (function == nullptr || function->formula() != nullptr || function->isBlackBox()) return false;
    // Only around zero do floats lie as close together as a search can use.
    const bool atOrigin = std::ranges::all_of(function->optimum(), [](double x) { return x == 0; });
    return atOrigin && (!setup.target || *setup.target >= costOfReal(kLeastErrorInFloat));
}

}  // namespace

void settlePrecision(SearchSetup& setup, const Algorithm& algorithm) {
    if (!setup.parameters.has("precision")) return;
    setup.parameters.settle<std::string>(
        "precision", floatSuffices(setup) && !algorithm.hasBinaryGenes ? "float" : "double");
    // A float's rounding would carry the best point over a constraint's edge, or past an integer.
    const FunctionProblem* function = setup.problem.as<FunctionProblem>();
    if (function != nullptr && function->formula() != nullptr &&
        setup.parameters.text("precision") == "float" &&
        (function->hasConstraints() || !function->formula()->isInteger.empty()))
        throw InputError("constraints and integer variables need precision=double");
}

}  // namespace heuriscope
