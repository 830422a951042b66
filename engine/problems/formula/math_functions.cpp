#include <algorithm>
#include <cmath>

#include "engine/problems/formula/expression.hpp"
#include "engine/problems/formula/operations.hpp"
#include "engine/problems/formula/sines.hpp"
#include "engine/support/solo_lanes.hpp"

namespace heuriscope {
namespace {

template <class Function>
constexpr MathFunction describe(std::string_view name, std::string_view cudaName, Function /*stateless*/) {
    constexpr bool kUnary = std::is_invocable_v<Function, double>;
    const auto applyToAll = []<class Real>(Real* to, const Real* first, const Real* second, int count) {
        SoloLanes::fill(to, count, [first, second](int at) {
            if constexpr (kUnary) {
                static_cast<void>(second);
                return Function{}(first[at]);
            } else {
                return Function{}(first[at], second[at]);
            }
        });
    };
    return {name, cudaName, kUnary ? 1 : 2, applyToAll, applyToAll};
}

constexpr MathFunction asCondition(MathFunction function) {
    function.isCondition = true;
    return function;
}

constexpr auto kSines = []<class Real>(Real* to, const Real* angles, const Real*, int count) {
    sinesOf(to, angles, count);
};
constexpr auto kCosines = []<class Real>(Real* to, const Real* angles, const Real*, int count) {
    cosinesOf(to, angles, count);
};

constexpr std::array kFunctions{
    describe("abs", "fabs", [](auto a) { return std::fabs(a); }),
    describe("sqrt", "sqrt", [](auto a) { return std::sqrt(a); }),
    describe("exp", "exp", [](auto a) { return std::exp(a); }),
    describe("log", "log", [](auto a) { return std::log(a); }),
    describe("ln", "log", [](auto a) { return std::log(a); }),
    describe("log2", "log2", [](auto a) { return std::log2(a); }),
    describe("log10", "log10", [](auto a) { return std::log10(a); }),
    MathFunction{"sin", "sin", 1, kSines, kSines},
    MathFunction{"cos", "cos", 1, kCosines, kCosines},
    describe("tan", "tan", [](auto a) { return std::tan(a); }),
    describe("asin", "asin", [](auto a) { return std::asin(a); }),
    describe("acos", "acos", [](auto a) { return std::acos(a); }),
    describe("atan", "atan", [](auto a) { return std::atan(a); }),
    describe("sinh", "sinh", [](auto a) { return std::sinh(a); }),
    describe("cosh", "cosh", [](auto a) { return std::cosh(a); }),
    describe("tanh", "tanh", [](auto a) { return std::tanh(a); }),
    describe("floor", "floor", [](auto a) { return std::floor(a); }),
    describe("ceil", "ceil", [](auto a) { return std::ceil(a); }),
    describe("round", "round", [](auto a) { return std::round(a); }),
    describe("pow", "pow", [](auto a, auto b) { return std::pow(a, b); }),
    describe("atan2", "atan2", [](auto a, auto b) { return std::atan2(a, b); }),
    describe("mod", "flooredMod", [](auto a, auto b) { return flooredMod(a, b); }),
    // A penalty such as max(0, NaN) must not turn into 0, as it would with fmax.
    describe("min", "lesserOrNan", [](auto a, auto b) { return lesserOrNan(a, b); }),
    describe("max", "greaterOrNan", [](auto a, auto b) { return greaterOrNan(a, b); }),
    describe(kNearestInteger, "nearestWhole", [](auto a) { return nearestWhole(a); }),
    describe(kLesserWithValue, "fmin", [](auto a, auto b) { return std::fmin(a, b); }),
    asCondition(describe("<", "isBelow", [](auto a, auto b) { return isBelow(a, b); })),
    asCondition(describe("<=", "isAtMost", [](auto a, auto b) { return isAtMost(a, b); })),
    asCondition(describe("==", "areEqual", [](auto a, auto b) { return areEqual(a, b); })),
    asCondition(describe("and", "bothHold", [](auto a, auto b) { return bothHold(a, b); })),
    asCondition(describe("or", "eitherHolds", [](auto a, auto b) { return eitherHolds(a, b); })),
    asCondition(describe("not", "isFalse", [](auto a) { return isFalse(a); })),
};

}  // namespace

const MathFunction* findMathFunction(std::string_view name) {
    const auto* found = std::ranges::find(kFunctions, name, &MathFunction::name);
    return found == kFunctions.end() ? nullptr : found;
}

}  // namespace heuriscope
