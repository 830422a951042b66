#pragma once

#include <QPainter>
#include <climits>

namespace heuriscope::ui {

/// Plain text broken into lines. What would need more than `most` is cut short in the last.
class Paragraph {
public:
    Paragraph(const QString& text, const QFont& font, double width, int most = INT_MAX);

    [[nodiscard]] const QStringList& lines() const { return lines_; }
    [[nodiscard]] double pitch() const { return 1.3 * font_.pixelSize(); }
    [[nodiscard]] double height() const { return static_cast<double>(lines_.size()) * pitch(); }

    void draw(QPainter& painter, QPointF topLeft, const QColor& colour) const;

private:
    QFont font_;
    QStringList lines_;
};

/// Draws a figure's title at its top and its caption at its foot, and returns the room between them. Either
/// may be empty.
QRectF drawTitleAndCaption(QPainter& painter, QSizeF size, const QString& title, const QString& caption);

}  // namespace heuriscope::ui
