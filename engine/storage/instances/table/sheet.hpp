#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace heuriscope {

/// Text cut into rows of trimmed cells. Empty rows, and empty cells at the end of a row, are left out.
class Sheet {
public:
    static constexpr std::size_t kMostCells = std::size_t{1} << 25;
    /// How many rows at the top decide the layout.
    static constexpr int kSampleRows = 200;

    /// Finds the separator. Throws InputError.
    Sheet(std::string_view text, std::string file);

    [[nodiscard]] char separator() const { return separator_; }
    [[nodiscard]] int rows() const { return static_cast<int>(lines_.size()); }
    /// 0 outside the sheet.
    [[nodiscard]] int width(int row) const {
        return row >= 0 && row < rows() ? static_cast<int>(rowStarts_[row + 1] - rowStarts_[row]) : 0;
    }
    /// With the empty cells at its end; likewise.
    [[nodiscard]] int extent(int row) const { return row >= 0 && row < rows() ? extents_[row] : 0; }
    /// Empty outside the sheet.
    [[nodiscard]] std::string_view cell(int row, int column) const;
    [[nodiscard]] std::vector<std::string_view> cells(int row) const;
    [[nodiscard]] int numbersIn(int row) const;
    [[nodiscard]] int filledIn(int row) const;

    [[nodiscard]] int lineOf(int row) const { return lines_[row]; }
    /// Throws InputError at that row's line.
    [[noreturn]] void fail(int row, std::string_view cause) const;

private:
    /// Returns the line of a quote that is never closed, or 0.
    int cut(std::string_view text, char separator, int mostRows);
    void endRow(int line);

    std::string file_;
    char separator_ = ',';
    std::vector<std::string> pending_;  ///< The cells of the row that is being cut.
    std::string text_;                  ///< All cells, joined.
    std::vector<std::uint32_t> cellStarts_;
    std::vector<std::uint32_t> rowStarts_;
    std::vector<int> lines_;
    std::vector<int> extents_;
};

}  // namespace heuriscope
