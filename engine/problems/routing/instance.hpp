#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "engine/problems/routing/distance.hpp"

namespace heuriscope {

enum class Objective { tsp, mlpTour, mlpPath, tspPath };

inline constexpr NameTable<Objective, 4> kObjectiveNames{{{"tsp", Objective::tsp},
                                                          {"tsp-path", Objective::tspPath},
                                                          {"mlp-tour", Objective::mlpTour},
                                                          {"mlp-path", Objective::mlpPath}}};

/// Whether its routes do not return to the depot.
constexpr bool isOpen(Objective objective) {
    return objective == Objective::tspPath || objective == Objective::mlpPath;
}

/// Positions in a route are packed into 20 bits.
inline constexpr int kMostCities = (1 << 20) - 2;

/// Whether it is a Tour of `size` cities.
bool visitsEachOnce(const Tour& tour, int size, City depot = kDepot);

/// The weight of an edge that no route may use.
inline constexpr double kNoRoad = std::numeric_limits<double>::infinity();

/// What a reader made of a file.
struct Provenance {
    std::string source;  ///< Such as "columns 'x' and 'y'".
    std::vector<std::string> leftOut;
    std::vector<std::string> notices;  ///< Sentences that each name another way to read the file.
};

/// Cities and the distances between them, as a file gives them.
struct Instance {
    std::string name;
    std::string comment;
    int size = 0;
    Norm norm = Norm::euclidean;
    Rounding rounding = Rounding::nearest;
    Objective usualObjective = Objective::tsp;
    std::vector<Point> points;         ///< Empty for a matrix. Latitude is in x, longitude in y.
    std::vector<double> weights;       ///< size × size by rows with a zero diagonal, or empty.
    std::vector<Point> displayPoints;  ///< Where the file says to draw the cities, if it does.
    std::vector<std::string> names;    ///< Empty, or one for each city.
    std::vector<std::string> ids;      ///< The file's own; empty if they count from 1.
    Provenance provenance;
    /// Those that every route must hold; under asymmetric distances, from the first city to the second.
    std::vector<std::pair<City, City>> fixedEdges;
};

/// Keeps them unless they just count from 1. They serve as names too, where there are none.
void setIds(Instance& instance, std::vector<std::string> ids);

/// Why a latitude and a longitude are not on the globe; empty if they are.
std::string faultOfPlace(const Point& place);

/// Whether it has the points or the matrix that its size and norm call for, with usable numbers.
bool isWhole(const Instance& instance);

bool isSymmetric(const Instance& instance);

/// The least weight of a matrix that means "no road": infinity, or one number far above all others.
std::optional<double> findNoRoad(const Instance& instance);
/// The longest weight below that.
double longestRoad(const Instance& instance);

/// The corners of the smallest box that holds all the points.
struct Bounds {
    Point low;
    Point high;
};
Bounds boundsOf(const std::vector<Point>& points);

/// A hash of the cities, their norm and any fixed edges, blind to names, comments, rounding and the file's
/// layout.
std::uint64_t fingerprint(const Instance& instance);

}  // namespace heuriscope
