#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace heuriscope {

inline constexpr std::string_view kWhitespace = " \t\r\n\f\v";

std::string_view trimmed(std::string_view text);
std::string upperCased(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> words(std::string_view text);

/// The whole text as a number, whatever the locale. Infinities and NaN are not numbers here.
std::optional<double> parseReal(std::string_view text);
std::optional<std::int64_t> parseInteger(std::string_view text);

/// The text with control characters replaced, so that it cannot break a line or drive a terminal.
std::string printable(std::string_view text);

/// A field of a CSV file: quoted, and kept from being taken for a formula by a spreadsheet.
std::string csvText(std::string_view text);

/// The user's text in quotes, shortened and printable, for an error message.
std::string inQuotes(std::string_view text);

}  // namespace heuriscope
