// Legends, read-outs and messages, drawn alike in every view.
#pragma once

#include <QPainter>
#include <vector>

namespace heuriscope::ui {

struct Scene;

struct LegendEntry {
    enum class Mark { line, dashes, block, ramp, diamond, dot, ring, square, cross };

    QString text;
    QColor colour;
    Mark mark = Mark::line;
};

/// For the line of its published value.
LegendEntry referenceKey(const Scene& scene);

/// The height of a row of small text.
double smallRowHeight();

/// The row at the foot of a figure, and all that it leaves above.
QRectF legendRow(QSizeF figure);
QRectF aboveLegend(QSizeF figure);

/// From the left, in as many rows as there is height for; entries that do not fit are left out. Returns the x
/// at which it ended.
double drawLegend(QPainter& painter, const QRectF& box, const std::vector<LegendEntry>& entries);

/// A box of text beside `anchor`, kept inside `area`. The first line is its heading.
void drawReadOut(QPainter& painter, const QRectF& area, QPointF anchor, const QStringList& lines);

/// One line of text, which `elision` shortens to the box's width.
void drawLabel(QPainter& painter, const QRectF& box, Qt::Alignment alignment, const QString& text,
               const QFont& font, const QColor& colour, Qt::TextElideMode elision = Qt::ElideNone);

/// What a view says when it has nothing to show.
void drawMessage(QPainter& painter, const QRectF& area, const QString& text);

/// A dot, ring, square or cross.
void drawPointMark(QPainter& painter, QPointF centre, double radius, const LegendEntry& look);

/// The depot's mark.
void drawDiamond(QPainter& painter, QPointF centre, double radius, const QColor& colour);

/// The theme's ramp from one point to another.
QLinearGradient rampGradient(QPointF from, QPointF to);

}  // namespace heuriscope::ui
