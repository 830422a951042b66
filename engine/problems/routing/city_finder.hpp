#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {

/// Finds the cities nearest to another: with a k-d tree for coordinates, by looking at all for a matrix.
/// Coordinates are ranked by straight-line distance, whatever the instance's norm. Thread-safe.
class CityFinder {
public:
    enum class Travel { outward, inward };

    /// Searches `among` only. The problem must outlive the finder.
    CityFinder(const RoutingProblem& problem, std::vector<City> among);
    CityFinder(const CityFinder&) = delete;
    CityFinder& operator=(const CityFinder&) = delete;
    ~CityFinder();

    /// Up to `count` cities that `accept` allows, nearest first. `city` itself is never one of them.
    [[nodiscard]] std::vector<City> nearest(City city, int count, const std::function<bool(City)>& accept,
                                            Travel travel = Travel::outward) const;

private:
    struct Tree;

    const RoutingProblem& problem_;
    std::vector<City> among_;
    std::unique_ptr<Tree> tree_;
};

}  // namespace heuriscope
