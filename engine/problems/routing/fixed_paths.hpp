#pragma once

#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {

/// The stretches that every route of a problem holds. An open route counts as a round trip with one more
/// fixed edge, from its end to its depot. Where `tsp-path` leaves the end free, that edge starts at a dummy
/// city, whose number is the problem's size.
class FixedPaths {
public:
    /// Throws InputError if no route could hold them all.
    explicit FixedPaths(const RoutingProblem& problem);

    /// With the dummy, if there is one.
    [[nodiscard]] int cities() const { return static_cast<int>(pathOf_.size()); }
    [[nodiscard]] bool isDummy(City city) const { return city == size_; }
    /// Each has two cities or more. Under asymmetric distances it runs in its edges' direction.
    [[nodiscard]] const std::vector<std::vector<City>>& all() const { return paths_; }
    /// Its index, or -1 for a city on no path.
    [[nodiscard]] int pathOf(City city) const { return pathOf_[city]; }
    /// The one that runs from the end to the depot, or -1.
    [[nodiscard]] int closingPath() const { return end_ ? pathOf_[depot_] : -1; }

    /// Takes the cities as a cycle, with each path whole where that first comes to it, and backwards if it
    /// may be and it comes to the last city. A cycle that holds all paths already keeps its edges.
    [[nodiscard]] Tour routeAlong(const std::vector<City>& cycle) const;
    /// The same for any order of the problem's own cities. A valid route keeps its edges.
    [[nodiscard]] Tour repaired(Tour tour) const;

private:
    int size_;
    bool isDirected_;
    City depot_;
    std::optional<City> end_;
    std::vector<std::vector<City>> paths_;
    std::vector<int> pathOf_;
};

}  // namespace heuriscope
