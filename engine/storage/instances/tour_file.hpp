#pragma once

#include <string>
#include <string_view>

#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {

/// Reads a TSPLIB tour, a list of cities, a route saved as CSV or a result printed as JSON. It must visit
/// each city once, and is rotated to start at city 0; see RoutingProblem::fromDepot. Throws InputError.
Tour parseTour(std::string bytes, const std::string& file, const Instance& instance);

/// The tour as a TSPLIB file, with its objective and cost in the comment.
std::string formatTour(const RoutingProblem& problem, const Tour& tour);

}  // namespace heuriscope
