#pragma once

#include "engine/problems/routing/distance.hpp"

namespace heuriscope {

struct WeightType {
    Norm norm;
    Rounding rounding;
    int axes;
};

inline constexpr NameTable<WeightType, 11> kWeightTypes{{{"EUC_2D", {Norm::euclidean, Rounding::nearest, 2}},
                                                         {"EUC_3D", {Norm::euclidean, Rounding::nearest, 3}},
                                                         {"CEIL_2D", {Norm::euclidean, Rounding::ceil, 2}},
                                                         {"MAN_2D", {Norm::manhattan, Rounding::nearest, 2}},
                                                         {"MAN_3D", {Norm::manhattan, Rounding::nearest, 3}},
                                                         {"MAX_2D", {Norm::maximum, Rounding::nearest, 2}},
                                                         {"MAX_3D", {Norm::maximum, Rounding::nearest, 3}},
                                                         {"ATT", {Norm::att, Rounding::ceil, 2}},
                                                         {"GEO", {Norm::geo, Rounding::floorPlusOne, 2}},
                                                         {"GEOM", {Norm::geom, Rounding::floorPlusOne, 2}},
                                                         {"EXPLICIT", {Norm::matrix, Rounding::none, 2}}}};

}  // namespace heuriscope
