#include "engine/problems/formula/rewriting.hpp"

#include <algorithm>
#include <optional>

namespace heuriscope {
namespace {

using Kind = Expression::Kind;

/// How far `<` keeps its sides apart.
constexpr double kStrictMargin = 1e-9;

Expression callOf(std::string_view name, std::vector<Expression> operands) {
    return {.kind = Kind::call, .operands = std::move(operands), .function = findMathFunction(name)};
}

/// max(0, difference − allowance)
Expression excessOf(Expression difference, double allowance) {
    if (allowance != 0) difference = {Kind::subtract, {std::move(difference), {.number = allowance}}};
    return callOf("max", {{.number = 0}, std::move(difference)});
}

unsigned countersIn(const Index& index) {
    unsigned counters = 0;
    for (int depth = 0; depth < kMostCounters; ++depth)
        counters |= index.multiples[depth] != 0 ? 1U << depth : 0;
    return counters;
}

/// `marks` is where the data say which variables are integers; there are none if all are.
void roundWithin(Expression& expression, const std::vector<bool>& isInteger, std::optional<int> marks) {
    for (Expression& operand : expression.operands) roundWithin(operand, isInteger, marks);
    if (expression.kind != Kind::variable) return;
    const Index index = expression.index;
    Expression whole = callOf(kNearestInteger, {expression});
    // An index in a sum with no terms is never checked.
    if (marks && (countersIn(index) != 0 || index.constant < 0 || index.constant >= std::ssize(isInteger))) {
        Expression mark{.kind = Kind::column, .index = index, .offset = *marks};
        expression = {Kind::choice, {std::move(mark), std::move(whole), expression}};
    } else if (!marks || isInteger[index.constant]) {
        expression = std::move(whole);
    }
}

}  // namespace

bool isCondition(const Expression& expression) {
    if (expression.kind == Kind::product) return isCondition(expression.operands.front());
    return expression.kind == Kind::call && expression.function->isCondition;
}

Expression violationOf(Expression condition, ConstraintTolerances tolerances) {
    std::vector<Expression>& sides = condition.operands;
    const std::string_view sign = condition.kind == Kind::call ? condition.function->name : "";
    const bool isAll = condition.kind == Kind::product && isCondition(condition);
    if (isAll || sign == "and" || sign == "or") {
        for (Expression& side : sides) side = violationOf(std::move(side), tolerances);
        if (sign == "or") return callOf(kLesserWithValue, std::move(sides));
        condition.kind = isAll ? Kind::sum : Kind::add;
        condition.function = nullptr;
        return condition;
    }
    if (sign != "<" && sign != "<=" && sign != "==") return callOf("not", {std::move(condition)});
    Expression difference{Kind::subtract, std::move(sides)};
    if (sign == "==") return excessOf(callOf("abs", {std::move(difference)}), tolerances.equality);
    return excessOf(std::move(difference), sign == "<" ? -kStrictMargin : tolerances.inequality);
}

void roundIntegerVariables(Formula& formula) {
    const std::vector<bool>& isInteger = formula.isInteger;
    if (isInteger.empty()) return;
    std::optional<int> marks;
    if (std::ranges::count(isInteger, false) > 0) {
        marks = static_cast<int>(formula.data.size());
        formula.data.insert(formula.data.end(), isInteger.begin(), isInteger.end());
    }
    roundWithin(formula.objective, isInteger, marks);
    for (Constraint& constraint : formula.constraints) roundWithin(constraint.violation, isInteger, marks);
}

void noteCountersRead(Expression& expression) {
    unsigned read = countersIn(expression.index) | countersIn(expression.last);
    for (Expression& operand : expression.operands) {
        noteCountersRead(operand);
        read |= operand.countersRead;
    }
    if (expression.kind == Kind::counter) read |= 1U << expression.depth;
    if (expression.isFold()) read &= ~(1U << expression.depth);
    expression.countersRead = read;
}

}  // namespace heuriscope
