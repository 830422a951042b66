#include "engine/io/table_columns.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <tuple>

#include "engine/io/written_numbers.hpp"

namespace heuriscope {
namespace {

// The first that fits counts, so that "City latitude" is a latitude and "City id" an id.
constexpr NameTable<ColumnRole, 7> kHeadingWords{
    {{"LAT LATITUDE LATITUD LATITUDINE BREITE BREITENGRAD", ColumnRole::latitude},
     {"LON LNG LONG LONGITUDE LONGITUD LONGITUDINE LäNGE LäNGENGRAD", ColumnRole::longitude},
     {"X XCOORD XCOOR XPOS EASTING", ColumnRole::x},
     {"Y YCOORD YCOOR YPOS NORTHING", ColumnRole::y},
     {"Z ZCOORD", ColumnRole::z},
     {"ID NO NR NODE INDEX", ColumnRole::id},
     {"NAME LABEL CITY TOWN PLACE", ColumnRole::name}}};

/// In capitals, and cut at marks and where a capital follows a small letter. Units in brackets are left out.
std::string wordsOfHeading(std::string_view heading) {
    std::string text;
    for (unsigned char before = ' ';
         const unsigned char letter : heading.substr(0, heading.find_first_of("([", 1))) {
        if (std::islower(before) != 0 && std::isupper(letter) != 0) text += ' ';
        text += std::isalpha(letter) != 0 || letter >= 0x80 ? static_cast<char>(letter) : ' ';
        before = letter;
    }
    return upperCased(text);
}

ColumnRole roleOf(std::string_view heading) {
    const std::string text = wordsOfHeading(heading);
    const std::vector<std::string_view> found = words(text);
    for (const auto& [known, role] : kHeadingWords) {
        // "Street no" and "Price index" are no ids.
        if (role == ColumnRole::id && found.size() > 1) continue;
        const std::vector<std::string_view> choices = words(known);
        if (std::ranges::find_first_of(found, choices) != found.end()) return role;
    }
    return ColumnRole::skip;
}

bool isCoordinate(ColumnRole role) {
    return role >= ColumnRole::x;
}

std::vector<std::string> headingsIn(const Sheet& sheet, int row, int width) {
    std::vector<std::string> headings;
    for (const std::string_view cell : sheet.row(row))
        headings.push_back(textOf(trimmed(cell.substr(cell.starts_with('#') ? 1 : 0))));
    if (sheet.separator() == ' ' && headings.front().empty()) headings.erase(headings.begin());
    // R writes no heading over its rows' names.
    if (std::ssize(headings) + 1 == width && !sheet.cell(sheet.rows() - 1, width - 1).empty() &&
        !headings.front().empty())
        headings.insert(headings.begin(), "");
    if (sheet.separator() == ' ' && std::ssize(headings) != width) return {};
    headings.resize(width);
    return headings;
}

bool namesCoordinates(const std::vector<std::string>& headings) {
    return std::ranges::count_if(
               headings, [](const std::string& heading) { return isCoordinate(roleOf(heading)); }) >= 2;
}

/// A row of units has a word under each coordinate's heading; a city whose place is unknown does not.
bool lacksPlace(const Sheet& sheet, int row, const std::vector<std::string>& headings) {
    constexpr std::array<std::string_view, 9> kUnknown{"",     "-",   "?",    "NA",  "N/A",
                                                       "#N/A", "NAN", "NULL", "NONE"};
    const auto isRule = [](std::string_view cell) {
        return cell.find_first_not_of('-') == std::string_view::npos;
    };
    if (std::ranges::all_of(sheet.row(row), isRule)) return false;
    for (int column = 0; column < std::ssize(headings); ++column) {
        if (isCoordinate(roleOf(headings[column])) &&
            std::ranges::count(kUnknown, upperCased(sheet.cell(row, column))) > 0)
            return true;
    }
    return false;
}

bool isMostly(const Sheet& sheet, int firstRow, int column, bool (*holds)(std::string_view)) {
    const int end = std::min(sheet.rows(), firstRow + Sheet::kSampleRows);
    int count = 0;
    for (int row = firstRow; row < end; ++row) count += holds(sheet.cell(row, column)) ? 1 : 0;
    return 2 * count > end - firstRow;
}

/// From 0 or 1, one after another. A few slips do not hide that, and are then reported as such.
bool counts(const Sheet& sheet, int firstRow, int column) {
    const std::int64_t start = sheet.cell(firstRow, column) == "0" ? 0 : 1;
    std::set<std::int64_t> ids;
    int rows = 0;
    for (int row = firstRow; row < sheet.rows(); ++row) rows += sheet.cell(row, 0).starts_with('#') ? 0 : 1;
    for (int row = firstRow; row < sheet.rows(); ++row) {
        const auto id = parseInteger(sheet.cell(row, column));
        if (id && *id >= start && *id < start + rows) ids.insert(*id);
    }
    return 10 * std::ssize(ids) >= 9LL * rows;
}

}  // namespace

TableLayout::TableLayout(const Sheet& sheet) : width(sheet.usualWidth()) {
    const auto isCity = [&](int row) {
        return sheet.width(row) == width && sheet.numbersIn(row) >= 2 &&
               !namesCoordinates(headingsIn(sheet, row, width));
    };
    while (firstRow < sheet.rows() && !isCity(firstRow)) ++firstRow;
    int header = -1;
    for (int row = 0; row < firstRow && width > 0; ++row) {
        std::vector<std::string> found = headingsIn(sheet, row, width);
        const bool named = namesCoordinates(found);
        if (!named &&
            (namedByHeadings || found.empty() || sheet.numbersIn(row) > 0 || sheet.filledIn(row) < 2))
            continue;
        std::tie(header, headings, namedByHeadings) = std::tuple(row, std::move(found), named);
    }
    // A damaged first city must not pass for a title.
    const auto mayBeCity = [&](int row) {
        return (sheet.numbersIn(row) > 0 || lacksPlace(sheet, row, headings)) &&
               !sheet.cell(row, 0).starts_with('#') &&
               (header >= 0 || (sheet.width(row) == width && sheet.filledIn(row) > 1));
    };
    while (width > 0 && firstRow > header + 1 && mayBeCity(firstRow - 1)) --firstRow;

    roles.resize(width);
    std::vector<int> numeric;
    std::vector<int> worded;
    for (int column = 0; column < width; ++column) {
        const ColumnRole role = headings.empty() ? ColumnRole::skip : roleOf(headings[column]);
        if (isCoordinate(role) ? namedByHeadings : std::ranges::count(roles, role) == 0) roles[column] = role;
        if (roles[column] != ColumnRole::skip) continue;
        if (isMostly(sheet, firstRow, column, looksLikeNumber)) {
            numeric.push_back(column);
        } else if (isMostly(sheet, firstRow, column, [](std::string_view cell) { return !cell.empty(); })) {
            worded.push_back(column);
        }
    }
    if (std::ranges::count(roles, ColumnRole::name) == 0 && !worded.empty())
        roles[worded.front()] = ColumnRole::name;
    if (std::ranges::count(roles, ColumnRole::latitude) > 0)
        std::ranges::replace(roles, ColumnRole::z, ColumnRole::skip);
    if (namedByHeadings) return;
    if (numeric.size() == 3 && std::ranges::count(roles, ColumnRole::id) == 0 &&
        counts(sheet, firstRow, numeric.front())) {
        roles[numeric.front()] = ColumnRole::id;
        numeric.erase(numeric.begin());
    }
    if (numeric.size() == 2)
        std::tie(roles[numeric[0]], roles[numeric[1]]) = std::pair(ColumnRole::x, ColumnRole::y);
}

std::string faultOf(const ColumnRoles& roles) {
    const auto has = [&roles](ColumnRole role) { return std::ranges::count(roles, role) > 0; };
    for (const auto& [name, role] : kColumnRoleNames) {
        if (role != ColumnRole::skip && std::ranges::count(roles, role) > 1)
            return "more than one column is " + std::string(name);
    }
    if ((has(ColumnRole::x) || has(ColumnRole::y) || has(ColumnRole::z)) &&
        (has(ColumnRole::latitude) || has(ColumnRole::longitude)))
        return "there are columns both for x, y or z and for lat or lon";
    if ((has(ColumnRole::x) && has(ColumnRole::y)) ||
        (has(ColumnRole::latitude) && has(ColumnRole::longitude)))
        return {};
    return "it is not a square matrix, and nothing says which columns are x and y, or lat and lon";
}

ColumnRoles parseRoles(std::string_view list) {
    ColumnRoles roles;
    for (const std::string_view name : split(list, ','))
        roles.push_back(requireIn(kColumnRoleNames, trimmed(name), "column"));
    return roles;
}

}  // namespace heuriscope
