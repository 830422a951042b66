// The TSPLIB distance rules: the one definition that the CPU and the GPU both use.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "engine/problems/routing/amendment.hpp"
#include "engine/support/names.hpp"
#include "engine/support/portable.hpp"

namespace heuriscope {

struct Point {
    double x = 0;
    double y = 0;
    double z = 0;
};

/// `geom` and `globe` are great circles between decimal degrees: GEOM's metres, and kilometres on the mean
/// Earth. Fingerprints hold these values, so new ones go last.
enum class Norm { euclidean, manhattan, maximum, att, geo, matrix, geom, globe };

HS_PORTABLE bool isGeographic(Norm norm) {
    return norm == Norm::geo || norm == Norm::geom || norm == Norm::globe;
}

/// `floorPlusOne` is GEO's and GEOM's own rule. Users cannot ask for it, other than as "the file's".
enum class Rounding { nearest, floor, ceil, none, floorPlusOne };

inline constexpr NameTable<Rounding, 5> kRoundingNames{{{"nearest", Rounding::nearest},
                                                        {"floor", Rounding::floor},
                                                        {"ceil", Rounding::ceil},
                                                        {"none", Rounding::none},
                                                        {"geo", Rounding::floorPlusOne}}};

/// GEO writes angles as DDD.MM. Published optima need the degrees truncated toward zero.
HS_PORTABLE double geoDegrees(double packed) {
    const double whole = std::trunc(packed);
    return whole + 5.0 * (packed - whole) / 3.0;
}

/// A geographic norm's latitude or longitude.
HS_PORTABLE double degreesOf(Norm norm, double coordinate) {
    return norm == Norm::geo ? geoDegrees(coordinate) : coordinate;
}

/// By the haversine, which keeps its digits between near neighbours.
HS_PORTABLE double centralAngle(const Point& a, const Point& b) {
    constexpr double kRadiansPerDegree = 0.017453292519943295;
    const double north = std::sin(kRadiansPerDegree * std::fabs(a.x - b.x) / 2);
    const double east = std::sin(kRadiansPerDegree * std::fabs(a.y - b.y) / 2);
    const double narrowing = std::cos(kRadiansPerDegree * a.x) * std::cos(kRadiansPerDegree * b.x);
    const double haversine = std::fmax(0.0, std::fmin(1.0, north * north + narrowing * east * east));
    return 2 * std::atan2(std::sqrt(haversine), std::sqrt(1 - haversine));
}

HS_PORTABLE double geoKilometres(const Point& a, const Point& b) {
    constexpr double kTsplibPi = 3.141592;
    constexpr double kEarthRadius = 6378.388;
    const auto radians = [](double packed) { return kTsplibPi * geoDegrees(packed) / 180.0; };
    const double q1 = std::cos(radians(a.y) - radians(b.y));
    const double q2 = std::cos(radians(a.x) - radians(b.x));
    const double q3 = std::cos(radians(a.x) + radians(b.x));
    const double cosine = 0.5 * ((1.0 + q1) * q2 - (1.0 - q1) * q3);
    return kEarthRadius * std::acos(std::fmax(-1.0, std::fmin(1.0, cosine)));
}

HS_PORTABLE double unroundedDistance(Norm norm, const Point& a, const Point& b) {
    constexpr double kGeomRadius = 6378388;
    constexpr double kMeanRadius = 6371;
    if (norm == Norm::geo) return geoKilometres(a, b);
    if (isGeographic(norm)) return (norm == Norm::geom ? kGeomRadius : kMeanRadius) * centralAngle(a, b);
    const double dx = std::fabs(a.x - b.x);
    const double dy = std::fabs(a.y - b.y);
    const double dz = std::fabs(a.z - b.z);
    if (norm == Norm::manhattan) return dx + dy + dz;
    if (norm == Norm::maximum) return std::fmax(dx, std::fmax(dy, dz));
    const double square = dx * dx + dy * dy + dz * dz;
    return std::sqrt(norm == Norm::att ? square / 10.0 : square);
}

HS_PORTABLE double rounded(Rounding rounding, double distance) {
    switch (rounding) {
        case Rounding::nearest: return std::floor(distance + 0.5);  // Halves go up, not to even.
        case Rounding::floor: return std::floor(distance);
        case Rounding::ceil: return std::ceil(distance);
        case Rounding::floorPlusOne: return std::floor(distance + 1.0);
        case Rounding::none: break;
    }
    return distance;
}

/// The distance between two cities, over data that lives on the host or on a device.
struct DistanceRule {
    Norm norm = Norm::euclidean;
    Rounding rounding = Rounding::nearest;
    int size = 0;
    const Point* points = nullptr;
    const double* weights = nullptr;
    const Amendment* amendments = nullptr;  ///< Null for none.
    double penalty = 0;                     ///< For each edge of a link that is not one of its two.

    HS_PORTABLE double operator()(City from, City to) const {
        if (from == to) return 0;  // GEO's formula would give 1.
        if (amendments != nullptr) {
            if (const double amended = amendedDistance(amendments, penalty, from, to); amended >= 0)
                return amended;
        }
        return rounded(rounding, norm == Norm::matrix ? weights[static_cast<std::ptrdiff_t>(from) * size + to]
                                                      : unroundedDistance(norm, points[from], points[to]));
    }
};

}  // namespace heuriscope
