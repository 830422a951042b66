#include "ui/watch/moves/tally_view.hpp"

#include <algorithm>

#include "ui/plots/annotations.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"
#include "ui/watch/moves/step_picture.hpp"

namespace heuriscope::ui {
namespace {

struct Column {
    QString title;
    QColor colour;
    std::vector<double> values = {};
};

/// Each number stands left of its bar, so that the numbers line up.
void drawColumn(QPainter& painter, QRectF cell, const Column& column) {
    constexpr double kGap = 6;
    painter.setPen(theme().muted);
    painter.drawText(cell.adjusted(kGap, 0, 0, 0), Qt::AlignVCenter, column.title);
    const double numberWidth = kGap + QFontMetricsF(painter.font()).horizontalAdvance("00.0 M");
    const double most = std::max(std::ranges::max(column.values), 1e-300);
    for (const double value : column.values) {
        cell.translate(0, cell.height());
        painter.setPen(theme().text);
        painter.drawText(QRectF(cell.topLeft(), QSizeF(numberWidth, cell.height())),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         value < 1000 ? QString::number(value, 'g', 3) : compact(value));
        QRectF bar = cell.adjusted(numberWidth + kGap, 0.22 * cell.height(), -kGap, -0.22 * cell.height());
        painter.fillRect(bar, theme().hover);
        bar.setWidth(bar.width() * value / most);
        painter.fillRect(bar, column.colour);
    }
}

}  // namespace

TallyView::TallyView() : Figure("tallies", "Neighbourhoods") {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Minimum);
}

QSize TallyView::sizeHint() const {
    return {260, static_cast<int>((kMoveKinds + 2) * (smallRowHeight() + 1))};
}

void TallyView::draw(QPainter& painter, QSizeF size, Medium /*medium*/) {
    const auto& [scene, snapshot, latest] = frame();
    if (!snapshot || !snapshot->probes.find<MoveReport>())
        return drawMessage(painter, {{}, size}, "No moves have been counted.");
    const MoveTallies& tallies = snapshot->probes.find<MoveReport>()->tallies;
    std::array<Column, 3> columns{
        {{tallies.triesAreSweeps ? "Tries (sweeps)" : "Tries (moves)", theme().faint},
         {"Successes", theme().accent},
         {"Gain", theme().good}}};
    QStringList names;
    for (int index = 0; index < kMoveKinds; ++index) {
        const auto kind = static_cast<MoveKind>(index);
        if (kind == MoveKind::longOrOpt && tallies.triesAreSweeps) continue;
        names << moveName(kind);
        columns[0].values.push_back(static_cast<double>(tallies[kind].tries));
        columns[1].values.push_back(static_cast<double>(tallies[kind].successes));
        columns[2].values.push_back(scene->problem->costScale()(tallies[kind].gain));
    }
    painter.setFont(theme().smallFont());
    const double nameWidth = QFontMetricsF(painter.font()).horizontalAdvance("Or-opt 3 ");
    const double row = aboveLegend(size).height() / static_cast<double>(names.size() + 1);
    painter.setPen(theme().text);
    for (int index = 0; index < names.size(); ++index)
        painter.drawText(QRectF(0, (index + 1) * row, nameWidth, row), Qt::AlignVCenter | Qt::TextDontClip,
                         names[index]);
    QRectF cell(nameWidth, 0, (size.width() - nameWidth) / columns.size(), row);
    for (const Column& column : columns) {
        drawColumn(painter, cell, column);
        cell.translate(cell.width(), 0);
    }
    painter.setPen(theme().muted);

    painter.drawText(QRectF({}, size), Qt::AlignBottom,
                     "Iterations counted, in one search: " + grouped(tallies.iterations) + " of " +
                         grouped(snapshot->iterations));
}

}  // namespace heuriscope::ui
