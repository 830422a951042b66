#pragma once

#include <QPainter>

#include "engine/study/report/report.hpp"

namespace heuriscope::ui {

/// A part of a drawn chart that can be pointed at.
struct Hotspot {
    QRectF area;
    std::size_t series = 0;
    Chart::Point point;
};

/// The axes and the data of any kind of chart.
std::vector<Hotspot> drawPlot(QPainter& painter, const QRectF& area, const Chart& chart);

}  // namespace heuriscope::ui
