#include "engine/io/table_matrix.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <numeric>

#include "engine/io/written_numbers.hpp"

namespace heuriscope {
namespace {

bool isBlank(std::string_view cell) {
    return cell.empty() || cell == "-" || cell == "–";
}

/// A header may lack its corner, as one between spaces must.
std::string_view columnLabel(const Sheet& sheet, const MatrixShape& shape, int city) {
    const auto header = sheet.row(shape.firstRow - 1);
    const auto end = std::find_if_not(header.rbegin(), header.rend(), [](std::string_view cell) {
                         return cell.empty();
                     }).base();
    return *(end - shape.size + city);
}

bool hasEvenDiagonal(const Sheet& sheet, const MatrixShape& shape) {
    constexpr int kSmallestWithAnyFiller = 4;
    const auto diagonal = [&](int city) {
        return sheet.cell(shape.firstRow + city, shape.firstColumn + city);
    };
    for (int city = 0; city < shape.size; ++city) {
        const bool nothing = diagonal(city).find_first_not_of("0.,") == std::string_view::npos ||
                             !looksLikeNumber(diagonal(city));
        if (!nothing && (shape.size < kSmallestWithAnyFiller || diagonal(city) != diagonal(0))) return false;
    }
    return true;
}

/// Numbers along the edges are ids only if they are the same on both, and the corner is no distance.
bool labelsFit(const Sheet& sheet, const MatrixShape& shape) {
    int numbers = 0;
    bool alike = shape.labelledColumns;
    for (int city = 0; city < shape.size; ++city) {
        const std::string_view first =
            sheet.cell(shape.firstRow + city, shape.firstColumn - (shape.labelledRows ? 1 : 0));
        if (shape.labelledRows && isBlank(first)) return false;
        numbers += looksLikeNumber(first) || isBlank(first) || (!shape.labelledRows && city == 0) ? 1 : 0;
        alike = alike && first == columnLabel(sheet, shape, city);
    }
    const int above = shape.firstRow - 1;
    if (!shape.labelledRows)
        return numbers == shape.size &&
               (above < 0 || sheet.numbersIn(above) < 2 ||
                (shape.labelledColumns && sheet.cell(above, shape.firstColumn) == "1"));
    if (numbers < shape.size) return above < 0 || sheet.numbersIn(above) < 2 || shape.labelledColumns;
    const bool hasCorner = above >= 0 && sheet.filledIn(above) > shape.size &&
                           !isBlank(sheet.cell(above, shape.firstColumn - 1));
    return alike && (hasCorner ? !looksLikeNumber(sheet.cell(above, shape.firstColumn - 1))
                               : !isBlank(sheet.cell(shape.firstRow, shape.firstColumn)) ||
                                     columnLabel(sheet, shape, 0) == "1");
}

std::vector<std::string> namesOf(const Sheet& sheet, const MatrixShape& shape) {
    std::vector<std::string> names;
    bool counting = true;
    for (int city = 0; city < shape.size && (shape.labelledRows || shape.labelledColumns); ++city) {
        names.push_back(textOf(shape.labelledRows ? sheet.cell(shape.firstRow + city, shape.firstColumn - 1)
                                                  : columnLabel(sheet, shape, city)));
        counting = counting && parseInteger(names.back()) == city + 1;
    }
    for (int city = 0; city < shape.size && shape.labelledRows && shape.labelledColumns; ++city) {
        const std::string label = textOf(columnLabel(sheet, shape, city));
        if (label != names[city] && std::ranges::count(names, label) > 0)
            sheet.fail(shape.firstRow + city,
                       fmt::format("this row is {} but its column is {}; give both in the same order",
                                   inQuotes(names[city]), inQuotes(label)));
    }
    return counting ? std::vector<std::string>() : names;
}

}  // namespace

std::optional<MatrixShape> findMatrix(const Sheet& sheet, bool declared) {
    int first = INT_MAX;
    int end = 0;
    int firstWide = 0;
    while (firstWide < sheet.rows() && sheet.numbersIn(firstWide) < 2) ++firstWide;
    for (int row = firstWide; row < sheet.rows(); ++row) {
        for (int column = 0; column < sheet.width(row); ++column) {
            if (sheet.cell(row, column).empty()) continue;
            first = std::min(first, column);
            end = std::max(end, column + 1);
        }
    }
    // A triangle without its diagonal leaves its last column empty.
    for (const int width : {end, end + 1}) {
        for (const bool labelled : {true, false}) {
            if (end == 0 || (width > end && !labelled)) continue;
            MatrixShape shape{.firstColumn = first + (labelled ? 1 : 0), .labelledRows = labelled};
            shape.size = width - shape.firstColumn;
            shape.firstRow = sheet.rows() - shape.size;
            if (shape.size < 2 || shape.firstRow < 0 || shape.firstRow > firstWide + 1) continue;
            shape.labelledColumns = shape.firstRow > 0 && sheet.filledIn(shape.firstRow - 1) >= shape.size &&
                                    sheet.filledIn(shape.firstRow - 1) <= shape.size + (labelled ? 1 : 0);
            if (width > end && !shape.labelledColumns) continue;
            if (labelsFit(sheet, shape) && (declared || hasEvenDiagonal(sheet, shape))) return shape;
        }
    }
    return std::nullopt;
}

Instance readMatrixTable(const Sheet& sheet, const MatrixShape& shape) {
    const auto size = static_cast<std::size_t>(shape.size);
    if (size * size > 2 * Sheet::kMostCells)
        sheet.fail(shape.firstRow, fmt::format("a table's matrix cannot have as many as {} cities", size));
    std::vector<int> columns(size);
    std::iota(columns.begin(), columns.end(), shape.firstColumn);
    const NumberReader numbers(sheet, shape.firstRow, columns);
    const auto isGiven = [&](int from, int to) {
        return !isBlank(sheet.cell(shape.firstRow + from, columns[to]));
    };
    // Only a whole triangle may be left out: one gap would more likely be a slip, or a road that is not
    // there.
    const bool hasLower = isGiven(1, 0) || isGiven(shape.size - 1, 0);
    const bool hasUpper = isGiven(0, 1) || isGiven(0, shape.size - 1) || !hasLower;
    Instance instance;
    instance.size = shape.size;
    instance.norm = Norm::matrix;
    instance.rounding = Rounding::none;
    instance.names = namesOf(sheet, shape);
    instance.weights.resize(size * size);
    for (int from = 0; from < shape.size; ++from) {
        for (int to = 0; to < shape.size; ++to) {
            if (from == to) continue;
            const bool mirrored = !(from > to ? hasLower : hasUpper) && !isGiven(from, to);
            const int row = shape.firstRow + (mirrored ? to : from);
            const double weight = numbers.at(row, columns[mirrored ? from : to], "a distance");
            if (weight < 0)
                sheet.fail(row,
                           fmt::format("the distance from city {} to city {} is negative", from + 1, to + 1));
            instance.weights[from * size + to] = weight;
        }
    }
    return instance;
}

}  // namespace heuriscope
