// First routes. They are built on the host for every device, and count as set-up time.
#pragma once

#include <functional>
#include <stop_token>

#include "engine/device/random.hpp"
#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {

class RemainingCities;

/// From `first`, always on to the unvisited city that `next` picks, or through a link where there is one.
std::vector<City> walkFrom(const RoutingProblem& problem, City first,
                           const std::function<City(RemainingCities&, City)>& next,
                           const std::stop_token& cancel);

Tour randomTour(int size, RandomStream& random);

/// Always goes to the nearest unvisited city. Close to O(n log n) for coordinates.
Tour nearestNeighbourTour(const RoutingProblem& problem, const std::stop_token& cancel);

/// Sets out from a random city, and goes on to any of the few nearest unvisited. Such tours differ enough to
/// be a first population.
Tour nearbyRandomTour(const RoutingProblem& problem, RandomStream& random, const std::stop_token& cancel);

/// GRASP's construction: each next city is drawn from the nearest `alpha` share of those left. O(n²).
Tour greedyRandomTour(const RoutingProblem& problem, double alpha, RandomStream& random,
                      const std::stop_token& cancel);

}  // namespace heuriscope
