#include "engine/io/written_numbers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace heuriscope {
namespace {

/// Whether its marks stand before each three digits of a number that starts with no 0.
bool isGrouped(std::string_view whole, char mark) {
    const std::vector<std::string_view> groups = split(whole, mark);
    const auto digits = [](std::string_view group, std::size_t fewest) {
        return group.size() >= fewest && group.size() <= 3 &&
               group.find_first_not_of("0123456789") == std::string_view::npos;
    };
    return digits(groups.front(), 1) && !whole.starts_with('0') &&
           std::all_of(groups.begin() + 1, groups.end(),
                       [&](std::string_view group) { return digits(group, 3); });
}

std::optional<double> parseWith(std::string_view cell, char mark) {
    constexpr std::size_t kLongest = 400;
    const std::size_t gap = cell.find_first_of(" '");
    const char grouping = gap != std::string_view::npos ? cell[gap] : (mark == '.' ? ',' : '.');
    if (cell.empty() || cell.size() > kLongest || cell.ends_with(',') || cell.starts_with(','))
        return std::nullopt;
    if (mark == '.' && cell.find(',') == std::string_view::npos) {
        if (const auto plain = parseReal(cell)) return plain;
    }
    if (cell.ends_with("°")) cell.remove_suffix(std::string_view("°").size());
    double sign = 1;
    for (const std::string_view minus : {"-", "−"}) {
        if (sign < 0 || !cell.starts_with(minus)) continue;
        cell.remove_prefix(minus.size());
        sign = -1;
    }
    const std::string_view whole = cell.substr(0, cell.find(mark));
    if (cell.starts_with('-') || cell.find(grouping, whole.size()) != std::string_view::npos)
        return std::nullopt;
    if (whole.find(grouping) != std::string_view::npos && !isGrouped(whole, grouping)) return std::nullopt;
    std::string plain(cell);
    std::erase(plain, grouping);
    if (mark == ',' && plain.find('.') != std::string::npos) return std::nullopt;
    std::ranges::replace(plain, mark, '.');
    const auto size = parseReal(plain);
    return size ? std::optional(sign * *size) : std::nullopt;
}

}  // namespace

bool looksLikeNumber(std::string_view cell) {
    return parseWith(cell, '.') || parseWith(cell, ',');
}

NumberReader::NumberReader(const Sheet& sheet, int firstRow, std::span<const int> columns) : sheet_(sheet) {
    struct Witness {
        int row = -1;
        std::string_view cell;
    };
    Witness point, comma, open;
    for (int row = firstRow; row < sheet.rows(); ++row) {
        for (const int column : columns) {
            const std::string_view cell = sheet.cell(row, column);
            const bool hasComma = cell.find(',') != std::string_view::npos;
            if (!hasComma && (point.row >= 0 || cell.find('.') == std::string_view::npos)) continue;
            const bool byPoint = parseWith(cell, '.').has_value();
            const bool byComma = parseWith(cell, ',').has_value();
            Witness& witness = byPoint == byComma ? open : (byPoint ? point : comma);
            if (witness.row < 0 && (byPoint != byComma || (byPoint && hasComma))) witness = {row, cell};
        }
    }
    if (point.row >= 0 && comma.row >= 0)
        sheet.fail(std::max(point.row, comma.row),
                   fmt::format("{} has a decimal point but {} a decimal comma; use one of the two",
                               inQuotes(point.cell), inQuotes(comma.cell)));
    // Semicolons separate the cells just where commas mark the decimals.
    const bool undecided = point.row < 0 && comma.row < 0 && open.row >= 0;
    if (undecided && sheet.separator() != ';')
        sheet.fail(open.row, fmt::format("the comma in {} could mark decimals or thousands; write a decimal "
                                         "point, or leave the comma out",
                                         inQuotes(open.cell)));
    mark_ = comma.row >= 0 || undecided ? ',' : '.';
}

double NumberReader::at(int row, int column, std::string_view what) const {
    const std::string_view cell = sheet_.cell(row, column);
    if (const auto value = parseWith(cell, mark_)) return *value;
    sheet_.fail(row, cell.empty() ? fmt::format("{} is missing from column {}", what, column + 1)
                                  : fmt::format("{} must be a finite number, not {} (column {})", what,
                                                inQuotes(cell), column + 1));
}

}  // namespace heuriscope
