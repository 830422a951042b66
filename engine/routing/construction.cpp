#include "engine/routing/construction.hpp"

#include <algorithm>
#include <numeric>

#include "engine/routing/remaining_cities.hpp"

namespace heuriscope {
namespace {

/// Each step goes to the `rank()`th nearest unvisited city. The tour is then rotated to start at the depot.
Tour walkToNearCities(const RoutingProblem& problem, City first, const std::function<int()>& rank,
                      const std::stop_token& cancel) {
    Tour tour = walkFrom(
        problem, first,
        [&](RemainingCities& unvisited, City from) { return unvisited.nearby(from, rank()).back(); }, cancel);
    std::ranges::rotate(tour, std::ranges::find(tour, kDepot));
    return tour;
}

}  // namespace

std::vector<City> walkFrom(const RoutingProblem& problem, City first,
                           const std::function<City(RemainingCities&, City)>& next,
                           const std::stop_token& cancel) {
    RemainingCities unvisited(problem);
    for (City city = 0; problem.hasAmendments() && city < problem.size(); ++city) {
        if (problem.amendment(city).isLink()) unvisited.remove(city);
    }
    std::vector<City> walk;
    const auto visit = [&](City city) {
        unvisited.remove(walk.emplace_back(city));
        if (!problem.amendment(city).isLinked()) return;
        const Amendment link = problem.amendment(walk.emplace_back(problem.amendment(city).one));
        unvisited.remove(walk.emplace_back(link.one == city ? link.other : link.one));
    };
    visit(problem.amendment(first).isLink() ? problem.amendment(first).other : first);
    // The walk comes back through the first city's link, which may be the one that closes an open route.
    const std::vector<City> wayBack(walk.rbegin(), walk.rend() - 1);
    walk.resize(1);
    while (unvisited.size() > 0) {
        if (cancel.stop_requested()) throw Cancelled();
        visit(next(unvisited, walk.back()));
    }
    walk.insert(walk.end(), wayBack.begin(), wayBack.end());
    return walk;
}

Tour randomTour(int size, RandomStream& random) {
    Tour tour(size);
    std::iota(tour.begin(), tour.end(), kDepot);
    for (int at = size - 1; at > 1; --at) std::swap(tour[at], tour[random.between(1, at)]);
    return tour;
}

Tour nearestNeighbourTour(const RoutingProblem& problem, const std::stop_token& cancel) {
    return walkToNearCities(
        problem, kDepot, [] { return 1; }, cancel);
}

Tour nearbyRandomTour(const RoutingProblem& problem, RandomStream& random, const std::stop_token& cancel) {
    // With two or three, the tours share so many edges that EAX ends higher.
    constexpr int kChoices = 5;
    return walkToNearCities(
        problem, random.below(problem.size()), [&] { return random.between(1, kChoices); }, cancel);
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
