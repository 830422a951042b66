#pragma once

#include <string>
#include <string_view>

#include "engine/problem/routing_problem.hpp"

namespace heuriscope {

/// Reads a TSPLIB tour, a bare list of ids or a route saved as CSV, that visits each of `size` cities once.
/// Ids count from 1, or from 0 if one of them is 0. The result is rotated to start at the depot.
Tour parseTour(std::string_view text, const std::string& file, int size);

/// The tour as a TSPLIB file, with its objective and cost in the comment.
std::string formatTour(const RoutingProblem& problem, const Tour& tour);

}  // namespace heuriscope
