#pragma once

#include <map>

#include "engine/problems/formula/formula.hpp"
#include "engine/problems/formula/lexer.hpp"

namespace heuriscope {

/// Takes expressions from a formula's text, and lets its caller take the words between them. All throws
/// FormulaError.
class ExpressionParser {
public:
    using Token = FormulaToken;

    /// The text and the table must outlive it.
    ExpressionParser(std::string_view text, int dimension, const DataTable& table);

    /// With its indices checked.
    Expression expression();
    Index index();

    [[nodiscard]] const Token& next() const { return tokens_[taken_]; }
    [[nodiscard]] const Token& last() const { return tokens_[taken_ - 1]; }
    [[nodiscard]] bool isAtEnd() const { return next().kind == Token::Kind::end; }
    bool take(std::string_view sign);
    void skip() { ++taken_; }
    void expect(std::string_view sign);
    void close(const Token& opening, std::string_view sign);

    [[noreturn]] void fail(const Token& token, const std::string& cause) const;
    [[noreturn]] void fail(const Expression& expression, const std::string& cause) const;
    [[noreturn]] void failToContinue(const std::string& wanted) const;

    /// 0, 1 or 2 for x, y or z.
    [[nodiscard]] int variableCalled(const Token& letter) const;
    /// Whether x, y or z has stood for a variable.
    [[nodiscard]] bool hasReadLetters() const { return lettersRead_ > 0; }
    /// The columns read so far, to which Expression::offset refers.
    [[nodiscard]] std::vector<double> takeData() { return std::move(data_); }

private:
    [[nodiscard]] Expression finish(Expression expression, int first) const;
    [[nodiscard]] Expression join(Expression::Kind kind, Expression left, Expression right) const;
    [[nodiscard]] Expression apply(std::string_view name, std::vector<Expression> operands, int first) const;
    [[nodiscard]] const DataTable::Column* findColumn(std::string_view name) const;
    [[nodiscard]] bool isCounter(std::string_view name) const;
    [[noreturn]] void failAsUnknown(const Token& name) const;

    // From the loosest binding to the tightest.
    Expression disjunction();
    Expression conjunction();
    Expression negation();
    Expression comparisons();
    Expression terms();
    Expression factors();
    Expression signedPower();
    Expression primary();

    Expression named(const Token& name);
    Expression entryOf(Expression::Kind kind);
    Expression column(const Token& name);
    std::vector<Expression> arguments(const Token& name, int count);
    Expression fold(const Token& name);
    void fitRange(Expression& fold, const Token& name, bool hasLetters) const;

    std::string_view text_;
    std::vector<Token> tokens_;
    int dimension_;
    const DataTable& table_;
    std::size_t taken_ = 0;
    int nesting_ = 0;
    std::vector<std::string_view> counters_;
    bool hasRow_ = false;  ///< Within a sum that names no range, so that a column needs no index.
    int lettersRead_ = 0;
    int comparisonsRead_ = 0;
    std::vector<double> data_;
    std::map<const DataTable::Column*, int> offsets_;
};

}  // namespace heuriscope
