#pragma once

#include <stop_token>
#include <vector>

#include "engine/device/device.hpp"
#include "engine/problems/routing/city_finder.hpp"
#include "engine/routing/moves/move.hpp"

namespace heuriscope {

/// The cities that each city's moves try to join it to.
inline constexpr int kNeighbours = 8;
/// A city can go just after or just before each neighbour. A GPU gives each of these joins a thread.
inline constexpr int kJoins = 2 * kNeighbours;

/// kNeighbours entries a city, nearest first, padded with -1 where there are too few cities.
std::vector<City> findNeighbours(const RoutingProblem& problem, CityFinder::Travel travel,
                                 const std::stop_token& cancel);

/// Each city's likely predecessors and successors. For a symmetric instance these are one list.
struct NeighbourLists {
    const City* before = nullptr;
    const City* after = nullptr;
    /// Whether to try Or-3opt, which follows a second list to a segment of any length.
    bool chained = false;
    NeighbourhoodSet moves = {};
};

/// The host's own copy of those lists.
struct Neighbours {
    Neighbours(const RoutingProblem& problem, const std::stop_token& cancel);

    [[nodiscard]] NeighbourLists upload(Device& device) const;

    std::vector<City> after;
    std::vector<City> before;
};

}  // namespace heuriscope
