// Routes with a depot, an end or fixed edges, and their rules checked without the engine.
#pragma once

#include <algorithm>
#include <numeric>
#include <random>

#include "tests/support/problems.hpp"

namespace heuriscope::test {

struct RouteRules {
    Objective objective = Objective::tsp;
    bool hasEnd = false;
    int fixedEdges = 0;
};

inline constexpr std::array<RouteRules, 9> kRouteRules{{{Objective::tsp},
                                                        {Objective::tspPath},
                                                        {Objective::tspPath, true},
                                                        {Objective::mlpTour},
                                                        {Objective::mlpPath},
                                                        {Objective::mlpPath, true},
                                                        {Objective::tsp, false, 3},
                                                        {Objective::tspPath, false, 2},
                                                        {Objective::tspPath, true, 3}}};

/// Its depot, end and fixed edges are those of a random route, so it has one.
inline RoutingProblem ruledProblem(Instance instance, RouteRules rules, unsigned seed) {
    std::mt19937 random(seed);
    Tour hidden(instance.size);
    std::iota(hidden.begin(), hidden.end(), 0);
    std::ranges::shuffle(hidden, random);
    std::vector<int> edges(instance.size - (isOpen(rules.objective) || instance.size == 1 ? 1 : 0));
    std::iota(edges.begin(), edges.end(), 0);
    std::ranges::shuffle(edges, random);
    edges.resize(std::min<std::size_t>(edges.size(), rules.fixedEdges));
    for (const int edge : edges)
        instance.fixedEdges.emplace_back(hidden[edge], hidden[(edge + 1) % instance.size]);
    RouteEnds ends{hidden.front()};
    if (rules.hasEnd && instance.size > 1) ends.end = hidden.back();
    return {std::make_shared<const Instance>(std::move(instance)), rules.objective, std::nullopt, ends};
}

inline RoutingProblem ruledProblem(Kind kind, int size, RouteRules rules, unsigned seed) {
    return ruledProblem(randomProblem(kind, size, Objective::tsp, seed).instance(), rules, seed);
}

inline bool obeysRules(const RoutingProblem& problem, const Tour& tour) {
    const int size = problem.size();
    std::vector<int> positions(size, -1);
    for (int at = 0; const City city : tour) positions.at(city) = at++;
    const auto follows = [&](City from, City to) {
        return positions[to] ==
               (isOpen(problem.objective()) ? positions[from] + 1 : (positions[from] + 1) % size);
    };
    return std::ssize(tour) == size && std::ranges::min(positions) == 0 && tour.front() == problem.depot() &&
           tour.back() == problem.end().value_or(tour.back()) &&
           std::ranges::all_of(problem.instance().fixedEdges, [&](const auto& edge) {
               return follows(edge.first, edge.second) ||
                      (problem.isSymmetric() && follows(edge.second, edge.first));
           });
}

inline double drivenCost(const RoutingProblem& problem, const Tour& tour) {
    double clock = 0;
    double waited = 0;
    for (std::size_t at = 1; at < tour.size() + (isOpen(problem.objective()) ? 0 : 1); ++at) {
        clock += problem.distance()(tour[at - 1], tour[at % tour.size()]);
        waited += clock;
    }
    return problem.isLatency() ? waited : clock;
}

inline double leastDrivenCost(const RoutingProblem& problem) {
    Tour tour(problem.size());
    std::iota(tour.begin(), tour.end(), 0);
    std::rotate(tour.begin(), tour.begin() + problem.depot(), tour.begin() + problem.depot() + 1);
    double least = HUGE_VAL;
    for (bool isNew = true; isNew; isNew = std::next_permutation(tour.begin() + 1, tour.end())) {
        if (obeysRules(problem, tour)) least = std::min(least, drivenCost(problem, tour));
    }
    return least;
}

}  // namespace heuriscope::test
