#include "ui/models/table_preview.hpp"

#include "engine/io/instance_readers.hpp"
#include "engine/io/table_matrix.hpp"
#include "ui/models/format.hpp"

namespace heuriscope::ui {

TablePreview::TablePreview(std::string name, std::string decoded)
    : source(std::move(name)), text(std::make_shared<const std::string>(std::move(decoded))) {
    constexpr int kMostRows = 50;
    constexpr int kMostColumns = 64;
    constexpr std::size_t kLongestCell = 80;
    const Sheet sheet(*text, source);
    const TableLayout layout(sheet);
    if (layout.width == 0) sheet.fail(0, kNoCities);
    const auto matrix = layout.namedByHeadings ? std::nullopt : findMatrix(sheet, false);
    const int first = matrix ? matrix->firstRow - (matrix->labelledColumns ? 1 : 0) : layout.firstRow;
    const int width = std::min(matrix ? matrix->firstColumn + matrix->size : layout.width, kMostColumns);
    isMatrix = matrix.has_value();
    roles = layout.roles;
    roles.resize(width);
    for (int column = 0; column < width; ++column)
        headings << (matrix || layout.headings.empty()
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
