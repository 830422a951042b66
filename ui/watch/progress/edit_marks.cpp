#include "ui/watch/progress/edit_marks.hpp"

#include <QMap>

#include "ui/plots/annotations.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

constexpr double kNear = 8;

struct EditMark {
    double left = 0;
    double right = 0;
    QMap<QString, Edit> last = {};
};

std::vector<EditMark> marksOf(const PlotAxes& axes, const std::vector<PlacedEdit>& edits) {
    std::vector<EditMark> marks;
    for (const auto& [x, edit] : edits) {
        const double column = axes.toPixel({x, 0}).x();
        if (!axes.holds({column, axes.plot().center().y()})) continue;
        if (marks.empty() || column - marks.back().right > kNear) marks.push_back({column});
        marks.back().right = column;
        marks.back().last[toQString(edit.name)] = edit;
    }
    return marks;
}

QString describe(const Edit& edit) {
    return toQString(edit.name + " = " + toText(edit.value));
}

}  // namespace

void drawEditMarks(QPainter& painter, const PlotAxes& axes, const std::vector<PlacedEdit>& edits) {
    const QRectF& plot = axes.plot();
    painter.setFont(theme().smallFont());
    std::array<double, 3> rowEnds{};
    for (const EditMark& mark : marksOf(axes, edits)) {
        painter.fillRect(QRectF(mark.left, plot.top(), mark.right - mark.left, plot.height()),
                         withAlpha(theme().good, 0.14));
        painter.setPen(QPen(theme().good, 1, Qt::DotLine));
        painter.drawLine(QLineF(mark.left, plot.top(), mark.left, plot.bottom()));
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().good);
        painter.drawPolygon(QPolygonF(
            {{mark.left - 4, plot.top() - 4}, {mark.left + 4, plot.top() - 4}, {mark.left, plot.top() + 3}}));

        const QString label = describe(mark.last.first()) + (mark.last.size() > 1 ? ", …" : "");
        const double width = QFontMetricsF(painter.font()).horizontalAdvance(label);
        const double left = mark.left + 4 + width < plot.right() ? mark.left + 4 : mark.left - 4 - width;
        const auto free = std::ranges::find_if(rowEnds, [left](double end) { return end < left; });
        const double top = plot.top() + static_cast<double>(free - rowEnds.begin()) * smallRowHeight();
        if (free == rowEnds.end() || top + smallRowHeight() > plot.bottom()) continue;
        *free = left + width + 4;
        painter.setPen(theme().good);
        painter.drawText(QRectF(left, top, width + 2, smallRowHeight()), Qt::AlignVCenter, label);
    }
}

QStringList editsNear(double column, const PlotAxes& axes, const std::vector<PlacedEdit>& edits) {
    QStringList lines;
    for (const EditMark& mark : marksOf(axes, edits)) {
        if (column < mark.left - kNear || column > mark.right + kNear) continue;
        for (const Edit& edit : mark.last)
            lines << describe(edit) + " after iteration " + grouped(edit.iteration);
    }
    return lines;
}

}  // namespace heuriscope::ui
