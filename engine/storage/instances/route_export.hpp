#pragma once

#include <filesystem>

#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {

/// Throws InputError if the ending asks for GeoJSON and the cities are not on the globe.
void requireRouteFormat(const RoutingProblem& problem, const std::filesystem::path& file);

/// By the file's ending: .csv, .geojson, or else a TSPLIB tour. Throws as above.
std::string formatRoute(const RoutingProblem& problem, const Tour& tour, const std::filesystem::path& file);

/// Coordinates or a matrix, with the cities' names, as a table that loads again.
std::string formatTable(const Instance& instance);

}  // namespace heuriscope
