#include "ui/export/table_painter.hpp"

#include <numeric>

#include "ui/plots/annotations.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

constexpr double kColumnGap = 14;

/// A group is named once, above its first column.
QString groupOver(const Table& table, std::size_t column) {
    const bool opens =
        !table.groups.empty() && (column == 0 || table.groups[column] != table.groups[column - 1]);
    return opens ? toQString(table.groups[column]) : QString();
}

std::vector<double> columnWidths(const Table& table) {
    constexpr double kWidest = 260;
    const QFontMetricsF metrics(theme().smallFont(QFont::Bold));
    std::vector<double> widths;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        double width = std::max(metrics.horizontalAdvance(toQString(table.columns[column])),
                                metrics.horizontalAdvance(groupOver(table, column)));
        for (const auto& row : table.rows)
            width =
                std::max(width, metrics.horizontalAdvance(toQString(row[column].text + row[column].mark)));
        widths.push_back(std::min(width + 1, kWidest) + kColumnGap);
    }
    return widths;
}

double headingRows(const Table& table) {
    return table.groups.empty() ? 1 : 2;
}

}  // namespace

QSizeF sizeOfTable(const Table& table) {
    const std::vector<double> widths = columnWidths(table);
    return {std::accumulate(widths.begin(), widths.end(), 0.0),
            (headingRows(table) + static_cast<double>(table.rows.size())) * smallRowHeight() + 1};
}

void drawTable(QPainter& painter, QSizeF room, const Table& table) {
    const QSizeF needed = sizeOfTable(table);
    const double stretch = std::min(room.width() / needed.width(), 1.5);
    const double pitch = smallRowHeight() * std::min(room.height() / needed.height(), 1.25);
    const double firstRow = headingRows(table) * pitch;
    const std::vector<double> widths = columnWidths(table);
    double left = 0;
    for (std::size_t column = 0; column < widths.size(); ++column) {
        const bool isNumber = !table.rows.empty() && table.rows.back()[column].isNumber;
        const auto write = [&](double top, const QString& text, QFont::Weight weight) {
            drawLabel(painter, {left + kColumnGap / 2, top, stretch * widths[column] - kColumnGap, pitch},
                      Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft), text,
                      theme().smallFont(weight), theme().text, Qt::ElideRight);
        };
        write(0, groupOver(table, column), QFont::DemiBold);
        write(firstRow - pitch, toQString(table.columns[column]), QFont::DemiBold);
        for (double top = firstRow; const auto& row : table.rows) {
            const Table::Cell& cell = row[column];
            write(top, toQString(cell.text + cell.mark), cell.isBold ? QFont::Bold : QFont::Normal);
            top += pitch;
        }
        left += stretch * widths[column];
    }
    painter.setPen(QPen(theme().muted, 0.6));
    for (const double y : {0.0, firstRow, firstRow + pitch * static_cast<double>(table.rows.size())})
        painter.drawLine(QLineF(0, y, left, y));
}

}  // namespace heuriscope::ui
