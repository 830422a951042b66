#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace heuriscope {

/// Text cut into rows and cells, at whichever separator gives it the most rows of numbers. Empty rows are
/// left out, and cells are trimmed and unquoted.
class Sheet {
public:
    static constexpr std::size_t kMostCells = std::size_t{1} << 25;
    /// How many rows at the top decide its layout.
    static constexpr int kSampleRows = 200;

    /// `text` must outlive it. Throws InputError.
    Sheet(std::string_view text, std::string file);

    [[nodiscard]] char separator() const { return separator_; }
    [[nodiscard]] int rows() const { return static_cast<int>(rows_.size()); }
    [[nodiscard]] std::span<const std::string_view> row(int index) const;
    /// Empty beyond the row's end.
    [[nodiscard]] std::string_view cell(int index, int column) const;
    [[nodiscard]] int width(int index) const { return static_cast<int>(row(index).size()); }
    [[nodiscard]] int numbersIn(int index) const;
    [[nodiscard]] int filledIn(int index) const;
    /// The width that most rows of two numbers or more have, near the top; 0 if there are none.
    [[nodiscard]] int usualWidth() const { return tally().width; }

    [[nodiscard]] int lineOf(int index) const { return rows_[index].line; }
    /// Throws InputError at that row's line.
    [[noreturn]] void fail(int index, std::string_view cause) const;

private:
    struct Row {
        std::size_t end = 0;  ///< Of its cells.
        int line = 0;
    };

    struct Tally {
        int width = 0;
        int rowsOfNumbers = 0;
    };

    /// Returns the line of a quote that is never closed, or 0.
    int cut(std::string_view text, std::size_t mostRows);
    void endRow(int line);
    void requireRoom(std::string_view text) const;
    [[nodiscard]] Tally tally() const;

    std::string file_;
    char separator_ = ' ';
    std::vector<std::string_view> cells_;
    std::vector<Row> rows_;
};

/// A cell as a name: printable, and without the doubled quotes or the guard that CSV gave it.
std::string textOf(std::string_view cell);

}  // namespace heuriscope
