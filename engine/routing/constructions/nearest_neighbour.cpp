#include "engine/routing/constructions/nearest_neighbour.hpp"

#include <algorithm>

#include "engine/routing/construction.hpp"
#include "engine/routing/remaining_cities.hpp"

namespace heuriscope {

Construction buildNearestNeighbour(const RoutingProblem& problem, City first, const std::stop_token& cancel) {
    const auto nearest = [](RemainingCities& unvisited, City from) { return unvisited.nearest(from); };
    Construction built{.tour = walkFrom(problem, first, nearest, cancel)};
    for (int at = 0; at < problem.size(); ++at)
        built.steps.push_back(
            {ConstructionStep::Kind::tourEdge, built.tour[at], built.tour[(at + 1) % problem.size()]});
    std::ranges::rotate(built.tour, std::ranges::find(built.tour, kDepot));
    return built;
}

}  // namespace heuriscope
