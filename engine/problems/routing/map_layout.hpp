#pragma once

#include <vector>

#include "engine/problems/routing/instance.hpp"

namespace heuriscope {

/// Where to draw the cities, with x to the right and y up.
struct MapLayout {
    enum class Kind {
        plane,
        flattened,   ///< Three dimensions seen from above.
        geographic,  ///< Degrees of longitude, narrowed to suit the latitude, and of latitude.
        computed,    ///< Made up from a matrix, so only roughly to scale.
    };

    Kind kind = Kind::plane;
    std::vector<Point> points;
    double period = 0;  ///< The width of the whole globe, after which x repeats; 0 for a flat map.
};

MapLayout layOut(const Instance& instance);

}  // namespace heuriscope
