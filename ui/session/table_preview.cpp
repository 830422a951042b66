#include "ui/session/table_preview.hpp"

#include "engine/storage/instances/table/cells.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {

TablePreview::TablePreview(std::string name, std::string decoded)
    : source(std::move(name)), text(std::make_shared<const std::string>(std::move(decoded))) {
    constexpr int kMostRows = 50;
    constexpr int kMostColumns = 64;
    constexpr std::size_t kLongestCell = 80;
    const Sheet sheet(*text, source);
    const TableOptions options;
    const ColumnLayout layout(sheet, options);
    const auto matrix = findMatrix(sheet, options);
    isMatrix = matrix && matrixIsMeant(sheet, *matrix, layout).value_or(true);
    const int first = isMatrix ? (matrix->header >= 0 ? matrix->header : matrix->firstRow) : layout.firstRow;
    const int width = std::min(
        isMatrix ? matrix->firstColumn + matrix->size : static_cast<int>(layout.roles.size()), kMostColumns);
    isAmbiguous = isMatrix ? !matrixIsMeant(sheet, *matrix, layout).has_value() : !layout.doubt.empty();
    roles = layout.roles;
    roles.resize(width);
    for (int column = 0; column < width; ++column)
        headings << (isMatrix || layout.headings[column].empty()
                         ? "Column " + QString::number(column + 1)
                         : toQString(layout.headings[column].substr(0, kLongestCell)));
    for (int row = first; row < std::min(sheet.rows(), first + kMostRows); ++row) {
        lineNumbers << QString::number(sheet.lineOf(row));
        QStringList& cells = rows.emplace_back();
        for (int column = 0; column < width; ++column)
            cells << toQString(textOf(sheet.cell(row, column).substr(0, kLongestCell)));
    }
}

}  // namespace heuriscope::ui
