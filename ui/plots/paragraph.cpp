#include "ui/plots/paragraph.hpp"

#include <QTextLayout>

#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

Paragraph::Paragraph(const QString& text, const QFont& font, double width, int most) : font_(font) {
    QTextLayout layout(text, font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); !text.isEmpty() && line.isValid() && lines_.size() < most;
         line = layout.createLine()) {
        line.setLineWidth(width);
        lines_ << (lines_.size() + 1 < most
                       ? text.mid(line.textStart(), line.textLength())
                       : QFontMetricsF(font).elidedText(text.mid(line.textStart()), Qt::ElideRight, width));
    }
    layout.endLayout();
}

void Paragraph::draw(QPainter& painter, QPointF topLeft, const QColor& colour) const {
    painter.setFont(font_);
    painter.setPen(colour);
    for (QPointF baseline = topLeft + QPointF(0, font_.pixelSize()); const QString& line : lines_) {
        painter.drawText(baseline, line);
        baseline.ry() += pitch();
    }
}

QRectF drawTitleAndCaption(QPainter& painter, QSizeF size, const QString& title, const QString& caption) {
    constexpr double kGap = 4;
    QFont fine = theme().smallFont();
    if (!title.isEmpty()) fine.setPixelSize(fine.pixelSize() - 2);
    const Paragraph above(title, theme().font(QFont::DemiBold), size.width(), 2);
    const Paragraph below(caption, fine, size.width(), 6);
    above.draw(painter, {}, theme().text);
    below.draw(painter, {0, size.height() - below.height()}, theme().muted);
    return QRectF({}, size).adjusted(0, title.isEmpty() ? 0 : above.height() + kGap, 0,
                                     caption.isEmpty() ? 0 : -below.height() - kGap);
}

}  // namespace heuriscope::ui
