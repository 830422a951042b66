// What a run tells its user of the instance, and of a route that cannot be driven.
#pragma once

#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {

/// Such as "great-circle distances in km".
std::string describeMetric(const RoutingProblem& problem);

/// One line: how many cities, from where, by which metric, and what was left out.
std::string describeReading(const RoutingProblem& problem);

/// Names a missing road that the route takes; empty if it takes none.
std::string describeMissingRoad(const RoutingProblem& problem, const Tour& tour);

/// Such as "from 'Oslo' to city 12". Empty for routes from the first city that have no set end.
std::string describeEnds(const RoutingProblem& problem);

}  // namespace heuriscope
