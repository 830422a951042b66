#pragma once

#include <QPainter>
#include <memory>

#include "ui/plots/axis.hpp"

namespace heuriscope::ui {

/// Curves as Qt Charts series. This is the only class that knows Qt Charts.
///
/// It draws into the caller's painter and has no view of its own, so the screen and files share one
/// path, and QChartView's mouse handling, which can crash (QTBUG-118669), is never reached.
class SeriesLayer {
public:
    struct Band {
        QList<QPointF> lower;
        QList<QPointF> upper;
        QColor colour;
    };
    struct Line {
        QList<QPointF> points;
        QPen pen;
    };
    /// From the back to the front. At most one point at each end may lie outside the horizontal range.
    struct Series {
        std::vector<Band> bands;
        std::vector<Line> lines;
    };

    SeriesLayer();
    SeriesLayer(const SeriesLayer&) = delete;
    SeriesLayer& operator=(const SeriesLayer&) = delete;
    ~SeriesLayer();

    void draw(QPainter& painter, const QRectF& area, Range x, Range y, const Series& series);

    static QColor spreadColour();
    /// The projector theme widens it.
    static QPen solidPen(const QColor& colour, double width);
    /// For a published value.
    static Line referenceLine(Range x, double height);

private:
    struct Chart;
    std::unique_ptr<Chart> chart_;
};

}  // namespace heuriscope::ui
