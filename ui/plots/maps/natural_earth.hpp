// The world's land and borders, from Natural Earth (public domain). tools/make_base_map.py gives the format.
#pragma once

#include <QPolygonF>
#include <vector>

namespace heuriscope::ui {

struct EarthShape {
    QPolygonF points;  ///< Degrees of longitude and of latitude.
    QRectF bounds;
};

struct EarthLevel {
    int stepsPerDegree = 0;        ///< Its lines are right to about a step.
    std::vector<EarthShape> land;  ///< Rings. One inside another is water.
    std::vector<EarthShape> borders;
};

/// The coarsest first. They are read on the first call.
const std::vector<EarthLevel>& naturalEarth();

}  // namespace heuriscope::ui
