#pragma once

#include <span>

#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {

/// The cities that an amendment brings near to this one, wherever they lie. At most two.
std::vector<City> linkedNeighbours(const RoutingProblem& problem, City city);

/// Puts those first in a city's list. As many of its last entries as that takes are dropped.
void putLinkedFirst(const RoutingProblem& problem, City city, std::span<City> list);

}  // namespace heuriscope
