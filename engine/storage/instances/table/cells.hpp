// What one cell of a table holds.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace heuriscope {

/// A number as people write it, with `mark` as its decimal mark: 1234.5, 1,234.5, 1 234,5 or 1'234.5.
std::optional<double> parseNumber(std::string_view cell, char mark);

/// With either decimal mark.
bool isNumber(std::string_view cell);
bool isInfinity(std::string_view cell);
/// N/A, a dash, or the like.
bool isUnknown(std::string_view cell);

/// Whether it is one of the words of `list`, which is in capitals.
bool isAmong(std::string_view cell, std::string_view list);

/// A cell as a name: on one line, and without the guard that keeps a spreadsheet from running it.
std::string textOf(std::string_view cell);
/// A cell as an id, so that 7, 07 and 7.0 are one.
std::string idOf(std::string_view cell);

}  // namespace heuriscope
