// One expression of a formula, as a tree.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/errors.hpp"

namespace heuriscope {

/// A mistake, and the bytes of the text that it concerns.
class FormulaError : public InputError {
public:
    FormulaError(std::string_view text, int firstByte, int endByte, const std::string& why);

    int first;
    int end;
    std::string cause;
};

/// Sums and products nest this deep.
inline constexpr int kMostCounters = 3;
/// The values of the enclosing sums' counters, outermost first.
using Counters = std::array<int, kMostCounters>;

/// A constant plus whole multiples of counters. Being this simple, its range is known before a run.
struct Index {
    std::int64_t constant = 0;
    std::array<std::int64_t, kMostCounters> multiples{};

    [[nodiscard]] std::int64_t at(const Counters& counters) const {
        std::int64_t value = constant;
        for (int depth = 0; depth < kMostCounters; ++depth) value += multiples[depth] * counters[depth];
        return value;
    }
};

/// A function of one or two numbers. CUDA knows it by `cudaName`.
struct MathFunction {
    std::string_view name;
    std::string_view cudaName;
    int arguments = 1;
    void (*inFloat)(float* to, const float* first, const float* second, int count) = nullptr;
    void (*inDouble)(double* to, const double* first, const double* second, int count) = nullptr;
    bool isCondition = false;  ///< It is written as an operator, and gives 1 or 0.

    /// To each of `count` arguments, or pairs of them. `to` may be `first`.
    void apply(float* to, const float* first, const float* second, int count) const {
        inFloat(to, first, second, count);
    }
    void apply(double* to, const double* first, const double* second, int count) const {
        inDouble(to, first, second, count);
    }
};

// Functions that only rewritten formulas call.
inline constexpr std::string_view kNearestInteger = "nearest integer";
inline constexpr std::string_view kLesserWithValue = "lesser with a value";

struct Expression {
    enum class Kind {
        number,
        counter,
        variable,
        column,
        add,
        subtract,
        multiply,
        divide,
        negate,
        wholePower,
        call,
        choice,
        sum,
        product
    };

    Kind kind = Kind::number;
    std::vector<Expression> operands = {};
    double number = 0;  ///< A number's value, or a whole power's exponent.
    int depth = 0;      ///< Which counter this is, or which one a sum or product runs.
    Index index = {};   ///< A variable's index, a column's row, or a counter's first value.
    Index last = {};    ///< A counter's last value.
    const MathFunction* function = nullptr;
    int offset = 0;             ///< Where a column begins in the data.
    unsigned countersRead = 0;  ///< A bit for each enclosing counter that its value depends on.
    int textFirst = 0;
    int textEnd = 0;

    [[nodiscard]] bool isFold() const { return kind == Kind::sum || kind == Kind::product; }
};

/// Null if there is none of that name.
const MathFunction* findMathFunction(std::string_view name);

/// Throws FormulaError. Every index in the result is known to lie in 0 to `dimension` − 1.
Expression parseExpression(std::string_view text, int dimension);

/// Works on runs of terms at once, with vector instructions. `Real` is float or double.
template <class Real>
Real evaluateExpression(const Expression& expression, const Real* x, const double* data);

}  // namespace heuriscope
