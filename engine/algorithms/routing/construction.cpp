#include "engine/algorithms/routing/construction.hpp"

#include <algorithm>
#include <numeric>

#include "engine/problem/city_finder.hpp"

namespace heuriscope {

Tour randomTour(int size, RandomStream& random) {
    Tour tour(size);
    std::iota(tour.begin(), tour.end(), kDepot);
    for (int at = size - 1; at > 1; --at) std::swap(tour[at], tour[random.between(1, at)]);
    return tour;
}

Tour nearestNeighbourTour(const RoutingProblem& problem, const std::stop_token& cancel) {
    std::vector<City> among(problem.size());
    std::iota(among.begin(), among.end(), kDepot);
    std::vector<bool> visited(problem.size());
    visited[kDepot] = true;
    Tour tour{kDepot};
    while (std::ssize(tour) < problem.size()) {
        // Indexing the unvisited afresh each time that they halve keeps searches from wading through the
        // visited.
        std::erase_if(among, [&](City city) { return visited[city]; });
        const CityFinder finder(problem, among);
        for (std::size_t steps = (among.size() + 1) / 2; steps > 0; --steps) {
            if (cancel.stop_requested()) throw Cancelled();
            tour.push_back(finder.nearest(tour.back(), 1, [&](City city) { return !visited[city]; }).front());
            visited[tour.back()] = true;
        }
    }
    return tour;
}

Tour greedyRandomTour(const RoutingProblem& problem, double alpha, RandomStream& random,
                      const std::stop_token& cancel) {
    std::vector<std::pair<double, City>> left;
    for (City city = 1; city < problem.size(); ++city) left.emplace_back(0, city);
    Tour tour{kDepot};
    while (!left.empty()) {
        if (cancel.stop_requested()) throw Cancelled();
        for (auto& [distance, city] : left) distance = problem.distance()(tour.back(), city);
        const int candidates = std::max(1, static_cast<int>(alpha * static_cast<double>(left.size())));
        const auto chosen = left.begin() + random.below(candidates);
        std::ranges::nth_element(left, chosen);
        tour.push_back(chosen->second);
        *chosen = left.back();
        left.pop_back();
    }
    return tour;
}

}  // namespace heuriscope
