#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "engine/io/instance_readers.hpp"
#include "engine/io/table_columns.hpp"
#include "engine/io/table_matrix.hpp"
#include "engine/io/written_numbers.hpp"

namespace heuriscope {
namespace {

class CoordinateReader {
public:
    CoordinateReader(const Sheet& sheet, const TableLayout& layout, ColumnRoles roles)
        : sheet_(sheet), layout_(layout), roles_(std::move(roles)) {}

    Instance read() {
        const bool geographic = columnOf(ColumnRole::latitude) >= 0;
        std::vector<int> axes{columnOf(geographic ? ColumnRole::latitude : ColumnRole::x),
                              columnOf(geographic ? ColumnRole::longitude : ColumnRole::y)};
        if (columnOf(ColumnRole::z) >= 0) axes.push_back(columnOf(ColumnRole::z));
        const NumberReader numbers(sheet_, layout_.firstRow, axes);
        instance_.norm = geographic ? Norm::globe : Norm::euclidean;
        instance_.rounding = Rounding::none;
        for (int row = layout_.firstRow; row < sheet_.rows(); ++row) {
            if (isRemark(row)) continue;
            if (instance_.size == kMostCities)
                sheet_.fail(row, fmt::format("there are more than {} cities", kMostCities));
            requireWidth(row);
            const Point point{numbers.at(row, axes[0], geographic ? "the latitude" : "x"),
                              numbers.at(row, axes[1], geographic ? "the longitude" : "y"),
                              axes.size() > 2 ? numbers.at(row, axes[2], "z") : 0};
            if (geographic && (std::abs(point.x) > 90 || std::abs(point.y) > 360))
                sheet_.fail(row, fmt::format("latitude {} and longitude {} are not on the globe; are they "
                                             "swapped, or not in degrees?",
                                             point.x, point.y));
            instance_.points.push_back(point);
            ++instance_.size;
            takeName(row);
        }
        if (instance_.size == 0) sheet_.fail(sheet_.rows() - 1, "there are no cities");
        requireCount();
        if (columnOf(ColumnRole::name) < 0 && idsCount_) instance_.names.clear();
        return std::move(instance_);
    }

private:
    [[nodiscard]] int columnOf(ColumnRole role) const {
        const auto found = std::ranges::find(roles_, role);
        return found == roles_.end() ? -1 : static_cast<int>(found - roles_.begin());
    }

    [[nodiscard]] bool isRemark(int row) const {
        const std::string_view first = sheet_.cell(row, 0);
        // "#1" may be a city's name. A row that was put out of use has it before what is a number in the
        // others.
        return first.starts_with('#') && (sheet_.width(row) != layout_.width || sheet_.numbersIn(row) < 2 ||
                                          roles_.front() != ColumnRole::name);
    }

    /// A separator inside a name would shift the coordinates.
    void requireWidth(int row) const {
        const auto cells = sheet_.row(row);
        const bool spills = std::ssize(cells) > layout_.width &&
                            !std::ranges::all_of(cells.subspan(layout_.width), &std::string_view::empty);
        if (spills || (sheet_.separator() == ' ' && std::ssize(cells) != layout_.width))
            sheet_.fail(row, fmt::format("this row has {} cells where the others have {}; if a name holds "
                                         "the separator, put it in quotes",
                                         cells.size(), layout_.width));
    }

    void takeName(int row) {
        const int id = columnOf(ColumnRole::id);
        if (id >= 0) {
            const std::string_view given = sheet_.cell(row, id);
            if (given.empty()) sheet_.fail(row, "this city has no id");
            if (const auto [first, fresh] = rowOfId_.emplace(given, row); !fresh)
                sheet_.fail(row, fmt::format("the id {} is on line {} too", inQuotes(given),
                                             sheet_.lineOf(first->second)));
            idsCount_ = idsCount_ && parseInteger(given) == instance_.size;
        }
        if (const int name = columnOf(ColumnRole::name) >= 0 ? columnOf(ColumnRole::name) : id; name >= 0)
            instance_.names.push_back(textOf(sheet_.cell(row, name)));
    }

    void requireCount() const {
        if (layout_.firstRow != 1 || sheet_.width(0) != 1) return;
        if (const auto count = parseInteger(sheet_.cell(0, 0)); count && *count != instance_.size)
            sheet_.fail(0, fmt::format("the first line promises {} cities, but there are {}", *count,
                                       instance_.size));
    }

    const Sheet& sheet_;
    const TableLayout& layout_;
    ColumnRoles roles_;
    Instance instance_;
    std::unordered_map<std::string_view, int> rowOfId_;
    bool idsCount_ = true;
};

/// A spreadsheet's last row of sums would pass for a far city.
void refuseTotals(const Sheet& sheet) {
    constexpr std::array<std::string_view, 8> kLabels{"TOTAL", "TOTALS", "GRAND TOTAL", "SUM",
                                                      "SUMME", "GESAMT", "AVERAGE",     "MEAN"};
    if (sheet.rows() == 0) return;
    for (const std::string_view cell : sheet.row(sheet.rows() - 1)) {
        if (cell.empty()) continue;
        if (std::ranges::count(kLabels, upperCased(cell.substr(0, cell.find(':')))) == 0) return;
        sheet.fail(sheet.rows() - 1,
                   inQuotes(cell) +
                       " seems to sum up the other rows; delete this one or, if it is a city, rename it");
    }
}

}  // namespace

Instance readTable(const Sheet& sheet, std::string_view columns) {
    refuseTotals(sheet);
    const TableLayout layout(sheet);
    const bool declared = columns == kMatrixColumns;
    if (declared || (columns.empty() && !layout.namedByHeadings)) {
        if (const auto shape = findMatrix(sheet, declared)) return readMatrixTable(sheet, *shape);
        if (declared) sheet.fail(layout.firstRow, "a matrix needs as many rows of distances as columns");
    }
    if (layout.width == 0) sheet.fail(0, kNoCities);
    const ColumnRoles roles = columns.empty() ? layout.roles : parseRoles(columns);
    if (const std::string fault = faultOf(roles); !fault.empty())
        sheet.fail(layout.firstRow,
                   fault + ". Head them so, or say what each is, as in --columns name,skip,x,y");
    return CoordinateReader(sheet, layout, roles).read();
}

}  // namespace heuriscope
