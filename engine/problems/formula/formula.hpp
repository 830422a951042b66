// A user's objective, parsed. docs/functions.md describes the language.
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
    void (*inFloat)(float* values, const float* others, int count) = nullptr;
    void (*inDouble)(double* values, const double* others, int count) = nullptr;
};

struct Expression {
    enum class Kind {
        number,
        counter,
        variable,
        add,
        subtract,
        multiply,
        divide,
        negate,
        wholePower,
        call,
        sum,
        product
    };

    Kind kind = Kind::number;
    std::vector<Expression> operands = {};
    double number = 0;  ///< A number's value, or a whole power's exponent.
    int depth = 0;      ///< Which counter this is, or which one a sum or product runs.
    Index index = {};   ///< A variable's index, or a counter's first value.
    Index last = {};    ///< A counter's last value.
    const MathFunction* function = nullptr;
    int textFirst = 0;
    int textEnd = 0;

    [[nodiscard]] bool isFold() const { return kind == Kind::sum || kind == Kind::product; }
};

/// Null if there is none of that name.
const MathFunction* findMathFunction(std::string_view name);

/// Throws FormulaError. Every index in the result is known to lie in 0 to `dimension` − 1.
Expression parseFormula(std::string_view text, int dimension);

/// Works on runs of terms at once, with vector instructions. `Real` is float or double.
template <class Real>
Real evaluateFormula(const Expression& formula, const Real* x);

/// A CUDA expression in `x`, `Real` and `lanes`. It is made from the tree, and holds none of the user's text.
std::string toCuda(const Expression& formula);

}  // namespace heuriscope
