#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/problem/distance.hpp"

namespace heuriscope {

enum class Objective { tsp, mlpTour, mlpPath };

inline constexpr NameTable<Objective, 3> kObjectiveNames{
    {{"tsp", Objective::tsp}, {"mlp-tour", Objective::mlpTour}, {"mlp-path", Objective::mlpPath}}};

/// Positions in a route are packed into 20 bits.
inline constexpr int kMostCities = (1 << 20) - 2;

/// Every city once, depot first.
using Tour = std::vector<City>;

/// Whether it is a Tour of `size` cities.
bool visitsEachOnce(const Tour& tour, int size);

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
};

/// Whether it has the points or the matrix that its size and norm call for, with usable numbers.
bool isWhole(const Instance& instance);

bool isSymmetric(const Instance& instance);

/// The corners of the smallest box that holds all the points.
struct Bounds {
    Point low;
    Point high;
};
Bounds boundsOf(const std::vector<Point>& points);

/// A hash of the cities and their norm, blind to names, comments, rounding and the file's layout.
std::uint64_t fingerprint(const Instance& instance);

}  // namespace heuriscope
