#include "engine/routing/constructions/greedy_edge.hpp"

#include "engine/problems/routing/disjoint_paths.hpp"
#include "engine/routing/constructions/shortest_edges.hpp"

namespace heuriscope {

Construction buildGreedyEdge(const RoutingProblem& problem, const std::stop_token& cancel) {
    const bool isDirected = !problem.isSymmetric();
    DisjointPaths paths(problem.size());
    std::vector<bool> mayLeave(problem.size(), true);
    RemainingCities mayEnter(problem);
    ShortestEdges edges(problem, mayEnter,
                        {.isSource = [&](City city) -> bool { return mayLeave[city]; },
                         .barredTarget = [&](City end) { return paths.otherEnd(end); }},
                        cancel);
    for (City city = 0; city < problem.size(); ++city) edges.addSource(city);

    Construction built;
    const auto take = [&](City from, City to) {
        built.steps.push_back({ConstructionStep::Kind::tourEdge, from, to});
        paths.join(from, to);
        for (const City city : {from, to}) {
            if (isDirected ? city == from : !paths.isEnd(city)) mayLeave[city] = false;
            if (isDirected ? city == to : !paths.isEnd(city)) mayEnter.remove(city);
        }
    };
    for (City city = 0; problem.hasAmendments() && city < problem.size(); ++city) {
        if (!problem.amendment(city).isLink()) continue;
        take(problem.amendment(city).one, city);
        take(city, problem.amendment(city).other);
    }
    while (paths.count() > 1) {
        const ShortestEdges::Edge edge = edges.shortest();
        take(edge.from, edge.to);
    }
    City first = 0;
    while (!mayEnter.contains(first)) ++first;
    built.steps.push_back({ConstructionStep::Kind::tourEdge, paths.otherEnd(first), first});
    built.tour = tourOfCycle(problem, paths.pathFrom(first));
    return built;
}

}  // namespace heuriscope
