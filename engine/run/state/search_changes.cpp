#include "engine/run/state/search_changes.hpp"

#include <algorithm>

#include "engine/algorithms/annealed_ils/search.hpp"
#include "engine/problems/formula/formula.hpp"
#include "engine/routing/contraction.hpp"

namespace heuriscope {
namespace {

/// False wherever that is not plain to see.
bool isNeverNegative(const Expression& expression, const std::vector<Interval>& bounds) {
    using Kind = Expression::Kind;
    const std::string_view function = expression.function != nullptr ? expression.function->name : "";
    const auto isOneOf = [function](std::initializer_list<std::string_view> names) {
        return std::ranges::count(names, function) > 0;
    };
    if (expression.kind == Kind::number) return expression.number >= 0;
    if (expression.kind == Kind::variable) return std::ranges::min(bounds, {}, &Interval::lower).lower >= 0;
    if (isOneOf({"abs", "sqrt", "exp"})) return true;
    if (expression.kind == Kind::wholePower && static_cast<int>(expression.number) % 2 == 0) return true;
    if (expression.kind == Kind::counter || expression.kind == Kind::subtract ||
        expression.kind == Kind::negate || !isOneOf({"", "floor", "ceil", "round", "min", "max", "mod"}))
        return false;
    return std::ranges::all_of(expression.operands,
                               [&](const Expression& operand) { return isNeverNegative(operand, bounds); });
}

bool mayTakeModOfNegative(const Expression& expression, const std::vector<Interval>& bounds) {
    if (expression.function == findMathFunction("mod") && !isNeverNegative(expression, bounds)) return true;
    return std::ranges::any_of(expression.operands, [&](const Expression& operand) {
        return mayTakeModOfNegative(operand, bounds);
    });
}

}  // namespace

bool searchHasChanged(std::int64_t revision, const RunSpec& spec, const Problem& problem) {
    // It had an edge assembly crossover of its own.
    if (revision < 2 && spec.algorithm == "annealed-ils" && spec.parameters.text("recombine") == "breed")
        return true;
    // `auto` never chose trials. A run stores what it came to, so this concerns only a study's runs.
    const RoutingProblem* routing = problem.as<RoutingProblem>();
    if (revision < 2 && routing != nullptr && spec.algorithm == "annealed-ils" && mayChooseTrials(*routing) &&
        spec.parameters.text("searches") == "auto" && spec.parameters.text("recombine") == "auto")
        return true;
    if (revision >= 1) return false;
    // The scale followed the longest distance, and annealed-ils took each stop for a city.
    if (routing != nullptr)
        return routing->hasMissingRoads() || routing->hasOutliers() ||
               (spec.algorithm == "annealed-ils" && Contraction::ofEqualPoints(*routing));
    // `mod` had the sign of its dividend.
    const FunctionProblem* function = problem.as<FunctionProblem>();
    return function->formula() != nullptr &&
           mayTakeModOfNegative(function->formula()->objective, function->bounds());
}

}  // namespace heuriscope
