#pragma once

#include <QPainter>
#include <memory>

#include "ui/models/convergence_plot.hpp"

namespace heuriscope::ui {

/// The convergence curves as Qt Charts series. This is the only class that knows Qt Charts.
///
/// It draws into the caller's painter and has no view of its own, so the screen and files share one
/// path, and QChartView's mouse handling, which can crash (QTBUG-118669), is never reached.
class SeriesLayer {
public:
    SeriesLayer();
    SeriesLayer(const SeriesLayer&) = delete;
    SeriesLayer& operator=(const SeriesLayer&) = delete;
    ~SeriesLayer();

    void draw(QPainter& painter, const QRectF& area, const ConvergencePlot& plot);

    static QColor spreadColour();

private:
    struct Chart;
    std::unique_ptr<Chart> chart_;
};

}  // namespace heuriscope::ui
