#include "engine/population/search/expected_budget.hpp"

#include <algorithm>

namespace heuriscope {

FunctionBudget expectedBudget(const SearchSetup& setup, std::span<const DeviceInfo> devices) {
    constexpr double kVariablesPerSecond = 25e6;  // On one core, for a function that is cheap to evaluate.
    const bool setsParameters =
        std::ranges::any_of(setup.algorithm->parameters, [&](const Parameter& declared) {
            // Precision is settled by now.
            return declared.name != "precision" &&
                   setup.parameters.at(declared.name) != declared.defaultValue;
        });
    const bool endsByStalling = setup.repeatable && !setup.evaluations && !setup.target;
    if (setup.problem->kind() != ProblemKind::continuous || setsParameters || setup.iterations ||
        endsByStalling || devices.size() > 1)
        return FunctionBudget::unrated;
    const double size = setup.problem->dimension();
    const double evaluations = setup.evaluations
                                   ? static_cast<double>(*setup.evaluations)
                                   : setup.seconds.value_or(HUGE_VAL) * kVariablesPerSecond / size;
    // Above 10 variables, CMA-ES gains more on rotated functions than it loses on separable ones, for far
    // longer.
    const double ample = size <= 10 ? 250 * size : 50'000;
    return evaluations / size >= ample ? FunctionBudget::ample : FunctionBudget::scarce;
}

}  // namespace heuriscope
