// How a study's series are told apart: by colour, and for print and the colour-blind by marks too.
#pragma once

#include <QPainter>

#include "engine/study/report/report.hpp"

namespace heuriscope::ui {

struct SeriesLook {
    SeriesLook(const Chart& chart, std::size_t series);

    void drawMarker(QPainter& painter, QPointF centre) const;

    QPen pen;
    int marker = -1;  ///< Below 0, it has none.
};

/// In as many rows as it takes. With no painter it only measures. Returns its height.
double drawSeriesLegend(QPainter* painter, QPointF corner, double width, const Chart& chart);

}  // namespace heuriscope::ui
