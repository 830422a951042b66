#include "engine/routing/moves/amended_neighbours.hpp"

#include <algorithm>

namespace heuriscope {

std::vector<City> linkedNeighbours(const RoutingProblem& problem, City city) {
    // The free end is next to every city. On a long route, a sample of them leads it everywhere.
    constexpr int kCitiesBesideEnd = 2000;
    const Amendment own = problem.amendment(city);
    if (own.isLink()) return {own.one, own.other};
    std::vector<City> near;
    if (own.isLinked()) near.push_back(own.one);
    const std::optional<City> end = problem.freeEnd();
    if (end && *end != city && city % (1 + problem.size() / kCitiesBesideEnd) == 0) near.push_back(*end);
    return near;
}

void putLinkedFirst(const RoutingProblem& problem, City city, std::span<City> list) {
    for (const City linked : linkedNeighbours(problem, city)) {
        const auto place = std::find(list.begin(), list.end() - 1, linked);
        *place = linked;
        std::rotate(list.begin(), place, place + 1);
    }
}

}  // namespace heuriscope
