#include "engine/routing/tours/greedy_tour.hpp"

#include <algorithm>
#include <utility>

#include "engine/problems/routing/city_finder.hpp"
#include "engine/problems/routing/disjoint_paths.hpp"

namespace heuriscope {
namespace {

struct WeighedEdge {
    Cost length = 0;
    City one = 0;
    City other = 0;

    auto operator<=>(const WeighedEdge&) const = default;
};

void takeShortest(DisjointPaths& paths, std::vector<WeighedEdge> edges) {
    const auto isBarred = [&](const WeighedEdge& edge) { return !paths.mayJoin(edge.one, edge.other); };
    // Few of the longer edges are still allowed by their turn, and those that are not need no sorting.
    constexpr std::ptrdiff_t kSortedAtOnce = 10'000;
    for (auto first = edges.begin(), last = edges.end(); first != last;) {
        const auto middle = last - first > kSortedAtOnce ? first + (last - first) / 4 : last;
        std::nth_element(first, middle, last);
        std::sort(first, middle);
        for (; first != middle; ++first) {
            if (!isBarred(*first)) paths.join(first->one, first->other);
        }
        last = std::remove_if(first, last, isBarred);
    }
}

}  // namespace

std::vector<City> greedyEdgeTour(const RoutingProblem& problem, const HostModel& distance,
                                 const SparseGraph& graph, int threads, const std::stop_token& cancel) {
    constexpr int kNearest = 5;
    constexpr int kEndsPerTask = 256;
    std::vector<WeighedEdge> edges;
    for (Node node = 0; node < graph.size(); ++node) {
        const auto near = graph.neighbours(node);
        for (const Node other : near.first(std::min<std::size_t>(near.size(), kNearest))) {
            const City one = graph.cities[node];
            if (node < other) edges.push_back({distance(one, graph.cities[other]), one, graph.cities[other]});
        }
    }
    DisjointPaths paths(graph.size());
    std::vector<City> ends = graph.cities;
    for (City city = 0; problem.hasAmendments() && city < problem.size(); ++city) {
        if (!problem.amendment(city).isLink()) continue;
        paths.join(problem.amendment(city).one, city);
        paths.join(city, problem.amendment(city).other);
    }
    // The free end takes the last edge, which is the longest.
    if (const std::optional<City> end = problem.freeEnd()) {
        std::erase(ends, *end);
        std::erase_if(edges,
                      [&end](const WeighedEdge& edge) { return edge.one == *end || edge.other == *end; });
    }
    while (true) {
        if (cancel.stop_requested()) throw Cancelled();
        takeShortest(paths, std::move(edges));
        std::erase_if(ends, [&paths](City city) { return !paths.isEnd(city); });
        if (paths.count() == 1) return paths.pathFrom(ends.front());
        const CityFinder finder(problem, ends);
        const int count = static_cast<int>(ends.size());
        edges.assign(ends.size() * kNearest, {0, -1, -1});
        parallelFor(threads, 1 + count / kEndsPerTask, [&](int task) {
            for (int at = task * kEndsPerTask; at < std::min(count, (task + 1) * kEndsPerTask); ++at) {
                const City end = ends[at];
                const auto isOfAnotherPath = [&](City city) { return city != paths.otherEnd(end); };
                for (int place = at * kNearest;
                     const City other : finder.nearest(end, kNearest, isOfAnotherPath))
                    edges[place++] = {distance(end, other), end, other};
            }
        });
        std::erase_if(edges, [](const WeighedEdge& edge) { return edge.one < 0; });
    }
}

}  // namespace heuriscope
