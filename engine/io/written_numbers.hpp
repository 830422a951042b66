// Numbers as people and spreadsheets write them: 1234.5, 1234,5, 1,234.5, 1.234,5, 1 234,5 or 1'234.5.
#pragma once

#include "engine/io/sheet.hpp"

namespace heuriscope {

/// With either decimal mark.
bool looksLikeNumber(std::string_view cell);

/// Reads some columns of a sheet, with the one decimal mark that all their cells allow.
class NumberReader {
public:
    /// Throws InputError if the cells disagree on the mark, or leave it open.
    NumberReader(const Sheet& sheet, int firstRow, std::span<const int> columns);

    /// `what` names it in the InputError if it is not a finite number.
    [[nodiscard]] double at(int row, int column, std::string_view what) const;

private:
    const Sheet& sheet_;
    char mark_ = '.';
};

}  // namespace heuriscope
