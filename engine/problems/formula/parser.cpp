#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/problems/formula/indices.hpp"
#include "engine/problems/formula/lexer.hpp"
#include "engine/support/text.hpp"

namespace heuriscope {
namespace {

using Kind = Expression::Kind;
using Token = FormulaToken;

constexpr int kDeepestNesting = 50;
constexpr double kLargestWholePower = 16;

class Parser {
public:
    Parser(std::string_view text, int dimension)
        : text_(text), tokens_(splitFormula(text)), dimension_(dimension) {}

    Expression parse() {
        if (next().kind == Token::Kind::end) fail(next(), "type a formula, such as sum(x[i]^2)");
        Expression formula = terms();
        if (next().kind != Token::Kind::end) failToContinue("an operator such as + or *");
        return formula;
    }

private:
    [[nodiscard]] const Token& next() const { return tokens_[taken_]; }

    [[noreturn]] void fail(const Token& token, const std::string& cause) const {
        throw FormulaError(text_, token.first, token.end, cause);
    }

    [[noreturn]] void fail(const Expression& expression, const std::string& cause) const {
        throw FormulaError(text_, expression.textFirst, expression.textEnd, cause);
    }

    [[noreturn]] void failToContinue(const std::string& wanted) const {
        if (next().kind == Token::Kind::end) fail(tokens_[taken_ - 1], wanted + " must follow this");
        fail(next(), "expected " + wanted + ", not " + inQuotes(next().text));
    }

    bool take(std::string_view sign) {
        if (next().text != sign) return false;
        ++taken_;
        return true;
    }

    void expect(std::string_view sign) {
        if (!take(sign)) failToContinue(inQuotes(sign));
    }

    void close(const Token& opening, std::string_view sign) {
        if (next().kind == Token::Kind::end) fail(opening, "this bracket is never closed");
        if (!take(sign)) failToContinue("an operator or " + inQuotes(sign));
    }

    /// Notes the text from `first` to here as its source, and works it out now if it is a constant.
    [[nodiscard]] Expression finish(Expression expression, int first) const {
        const auto isNumber = [](const Expression& operand) { return operand.kind == Kind::number; };
        if (!expression.operands.empty() && !expression.isFold() &&
            std::ranges::all_of(expression.operands, isNumber))
            expression = {.number = evaluateFormula<double>(expression, nullptr)};
        expression.textFirst = first;
        expression.textEnd = tokens_[taken_ - 1].end;
        if (!std::isfinite(expression.number)) fail(expression, "this has no finite value");
        return expression;
    }

    [[nodiscard]] Expression join(Kind kind, Expression left, Expression right) const {
        const int first = left.textFirst;
        Expression joined{kind};
        joined.operands.push_back(std::move(left));
        const double exponent = right.kind == Kind::number ? right.number : 0;
        if (kind == Kind::call && exponent >= 1 && exponent <= kLargestWholePower &&
            exponent == std::floor(exponent)) {
            joined.kind = Kind::wholePower;
            joined.number = exponent;
        } else {
            joined.operands.push_back(std::move(right));
            if (kind == Kind::call) joined.function = findMathFunction("pow");
        }
        return finish(std::move(joined), first);
    }

    Expression terms() {
        Expression result = factors();
        for (bool adds = false; (adds = take("+")) || take("-");)
            result = join(adds ? Kind::add : Kind::subtract, std::move(result), factors());
        return result;
    }

    Expression factors() {
        Expression result = signedPower();
        for (bool multiplies = false; (multiplies = take("*")) || take("/");)
            result = join(multiplies ? Kind::multiply : Kind::divide, std::move(result), signedPower());
        return result;
    }

    /// Powers bind tighter than a sign, and from the right: -a^b^c is -(a^(b^c)).
    Expression signedPower() {
        if (++nesting_ > kDeepestNesting)
            fail(next(), fmt::format("this is nested over {} deep", kDeepestNesting));
        const int first = next().first;
        Expression result;
        if (take("-")) {
            result = finish({Kind::negate, {signedPower()}}, first);
        } else if (take("+")) {
            result = signedPower();
        } else {
            result = finish(primary(), first);
            if (take("^")) result = join(Kind::call, std::move(result), signedPower());
        }
        --nesting_;
        return result;
    }

    Expression primary() {
        const Token token = next();
        if (take("(")) {
            Expression inner = terms();
            close(token, ")");
            return inner;
        }
        if (token.kind != Token::Kind::number && token.kind != Token::Kind::name)
            failToContinue("a number, x[…] or a function");
        ++taken_;
        if (token.kind == Token::Kind::name) return named(token);
        const auto value = parseReal(token.text);
        if (!value) fail(token, "this number is out of range");
        return {.number = *value};
    }

    Expression named(const Token& name) {
        if (const auto counter = std::ranges::find(counters_, name.text); counter != counters_.end())
            return {.kind = Kind::counter, .depth = static_cast<int>(counter - counters_.begin())};
        if (name.text == "x") return variable(name);
        if (name.text == "n") return {.number = static_cast<double>(dimension_)};
        if (name.text == "pi") return {.number = std::numbers::pi};
        if (name.text == "e") return {.number = std::numbers::e};
        if (name.text == "sum" || name.text == "prod") return fold(name);
        if (const MathFunction* function = findMathFunction(name.text)) return call(name, *function);
        if (name.text == "i") fail(name, "i has a value only inside sum(…) or prod(…)");
        fail(name, next().text == "("
                       ? "there is no function " + inQuotes(name.text)
                       : inQuotes(name.text) + " is unknown; the variables are x[0], x[1] and so on");
    }

    Index index() {
        const Expression expression = terms();
        const auto result = asIndex(expression);
        if (!result) fail(expression, "this must be whole and simple, such as 3, n-1 or 2*i+1");
        return *result;
    }

    Expression variable(const Token& name) {
        const Token opening = next();
        if (!take("[")) fail(name, "x needs an index in square brackets, such as x[0] or x[i]");
        Expression result{.kind = Kind::variable, .index = index()};
        close(opening, "]");
        return result;
    }

    Expression call(const Token& name, const MathFunction& function) {
        const Token opening = next();
        expect("(");
        Expression result{.kind = Kind::call, .function = &function};
        do {
            result.operands.push_back(terms());
        } while (take(","));
        close(opening, ")");
        if (std::ssize(result.operands) != function.arguments)
            fail(name, fmt::format("{} takes {}", function.name,
                                   function.arguments == 1 ? "one argument" : "two arguments"));
        return result;
    }

    /// sum(TERM), or sum(NAME = FIRST..LAST, TERM).
    Expression fold(const Token& name) {
        const Token opening = next();
        expect("(");
        Expression result{.kind = name.text == "sum" ? Kind::sum : Kind::product,
                          .depth = static_cast<int>(counters_.size())};
        if (result.depth == kMostCounters) fail(name, "sums and products nest up to three deep");
        const Token counter = next();
        const bool hasRange = counter.kind == Token::Kind::name && tokens_[taken_ + 1].text == "=";
        if (hasRange) {
            if (counter.text == "x" || counter.text == "n" || std::ranges::count(counters_, counter.text) > 0)
                fail(counter, inQuotes(counter.text) + " is in use; give this counter another name");
            taken_ += 2;
            result.index = index();
            expect("..");
            result.last = index();
            expect(",");
        } else if (result.depth > 0) {
            fail(name, "an inner sum or product needs its own range, as in sum(j = 0..i, x[j])");
        }
        counters_.push_back(hasRange ? counter.text : "i");
        result.operands.push_back(terms());
        counters_.pop_back();
        close(opening, ")");
        if (hasRange) return result;
        fitRangeToVariables(result, dimension_);
        if (result.last.constant < result.index.constant)
            fail(name,
                 fmt::format("with {} variables there is no i for which all of its x[…] exist", dimension_));
        return result;
    }

    std::string_view text_;
    std::vector<Token> tokens_;
    int dimension_;
    std::size_t taken_ = 0;
    int nesting_ = 0;
    std::vector<std::string_view> counters_;
};

}  // namespace

Expression parseFormula(std::string_view text, int dimension) {
    Expression formula = Parser(text, dimension).parse();
    checkRanges(formula, text, dimension);
    return formula;
}

}  // namespace heuriscope
