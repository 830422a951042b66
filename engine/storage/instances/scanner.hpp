#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heuriscope {

/// Reads text by lines or by words, and knows where it is when something is wrong.
class Scanner {
public:
    /// `text` must outlive the scanner. `file` is how errors name it.
    Scanner(std::string_view text, std::string file);

    [[nodiscard]] bool atEnd() const { return rest_.empty(); }
    /// An upper bound on what is left, for checking a count before allocating for it.
    [[nodiscard]] std::size_t mostWordsLeft() const { return (rest_.size() + 1) / 2; }
    [[nodiscard]] int lineAhead() const { return lineAhead_; }
    [[nodiscard]] std::string_view peekWord() const;
    [[nodiscard]] std::string_view peekLine() const;
    /// False at the end of the text and where a keyword starts.
    [[nodiscard]] bool atData() const;

    std::string_view word();
    std::string_view line();

    /// `word` as a number; `what` names it in the error if it is not one.
    [[nodiscard]] double real(std::string_view word, std::string_view what) const;
    [[nodiscard]] int integer(std::string_view word, std::string_view what, int lowest, int highest) const;

    /// Throws InputError at the line that was read last.
    [[noreturn]] void fail(std::string_view cause) const;
    /// Throws InputError at the line that comes next, or the last one if none does.
    [[noreturn]] void failAhead(std::string_view cause) const;

private:
    std::string_view take(std::size_t length);
    void skipWhitespace();

    std::string_view rest_;
    std::string file_;
    int lineRead_ = 1;
    int lineAhead_ = 1;
};

}  // namespace heuriscope
