// Instances that a user makes or changes by hand.
#pragma once

#include "engine/problems/routing/map_layout.hpp"
#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {

/// Whether a place on its map says where a city is. That is so in a plane and on the globe.
bool canBeDrawn(const Instance& instance);

/// The coordinates of a place on the instance's map, no finer than they need be to lie within `pixel` of it.
Point placeOnMap(const Instance& instance, const MapLayout& layout, Point spot, double pixel);

// Each gives a changed copy of an instance that can be drawn. The last city stays.
Instance withCityAdded(Instance instance, Point place);
Instance withCityMoved(Instance instance, City city, Point place);
Instance withCityDeleted(Instance instance, City city);
/// The city and the depot trade numbers.
Instance withDepotAt(Instance instance, City city);

/// Carries a tour over to changed cities. Those that are where they were keep their order, and each of the
/// others goes where it lengthens the tour least.
Tour repairTour(const Tour& tour, const Instance& before, const RoutingProblem& after);
/// The same for the depot and the end. A city that withDepotAt has put first becomes the depot.
RouteEnds carryEndsOver(const RoutingProblem& before, const Instance& after);

enum class Pattern { uniform, clustered, grid, ring };

inline constexpr NameTable<Pattern, 4> kPatternNames{{{"uniform", Pattern::uniform},
                                                      {"clustered", Pattern::clustered},
                                                      {"grid", Pattern::grid},
                                                      {"ring", Pattern::ring}}};

/// Whole coordinates, in a square that grows with the number of cities.
Instance generateInstance(Pattern pattern, int cities, std::uint64_t seed);

}  // namespace heuriscope
