#pragma once

#include <QImage>
#include <QPainter>

namespace heuriscope::ui {

/// Takes very many lines of a pixel or two, several times faster than QPainter does. Each tints the pixels
/// that it crosses by its length there, so a map that solid lines would fill still shows where its cities
/// crowd.
class InkCanvas {
public:
    /// `opacity` is what a line that crosses a whole pixel gives it.
    InkCanvas(const QRectF& area, double pixelRatio, double opacity);

    void add(const QLineF& line, QRgb colour);
    void paint(QPainter& painter) const { painter.drawImage(origin_, image_); }

private:
    QPointF origin_;
    double ratio_;
    double opacity_;
    QImage image_;
    QRgb* pixels_;
    unsigned width_;
    unsigned height_;
};

}  // namespace heuriscope::ui
