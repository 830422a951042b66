#include "engine/routing/contraction.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "engine/routing/moves/neighbour_lists.hpp"

namespace heuriscope {
namespace {

// With no more cities than this, every neighbour list holds them all.
constexpr int kFewestToContract = kNeighbours + 2;
constexpr std::size_t kFewestGroups = 4;

RoutingProblem problemOn(const RoutingProblem& problem, const std::vector<std::vector<City>>& groups) {
    std::vector<City> firsts;
    std::vector<int> stops;
    const EdgeWeights weights = problem.edgeWeights();
    for (const std::vector<City>& group : groups) {
        firsts.push_back(group.front());
        stops.push_back(std::transform_reduce(group.begin(), group.end(), 0, std::plus(),
                                              [&weights](City city) { return weights.customersAt(city); }));
    }
    return problem.contractedTo(firsts, std::move(stops));
}

}  // namespace

Trace withMovesStretched(const Trace& trace, const std::function<int(City)>& stopsAt) {
    Trace stretched = trace;
    for (int step = 0; step < std::ssize(trace.steps); ++step) {
        std::vector<int> firstStop{0};
        for (const City city : trace.routeAfter(step)) firstStop.push_back(firstStop.back() + stopsAt(city));
        for (TracedMove& move : stretched.steps[step].moves) {
            for (Segment* segment : {&move.splice.front, &move.splice.back})
                *segment = {firstStop[segment->first], firstStop[segment->last + 1] - 1};
        }
    }
    return stretched;
}

Contraction::Contraction(const RoutingProblem& problem, std::vector<std::vector<City>> groups)
    : groups_(std::move(groups)), groupOf_(problem.size()), problem_(problemOn(problem, groups_)) {
    for (City group = 0; group < std::ssize(groups_); ++group) {
        for (const City city : groups_[group]) groupOf_[city] = group;
    }
}

std::optional<Contraction> Contraction::ofEqualPoints(const RoutingProblem& problem) {
    const std::vector<Point>& points = problem.instance().points;
    // A matrix need not keep the triangle inequality, and GEO puts equal points 1 apart.
    if (std::ssize(points) < kFewestToContract || problem.distance().rounding == Rounding::floorPlusOne)
        return std::nullopt;
    // A link and its cities stay by themselves, here and among clusters.
    const auto place = [&](City city) {
        return std::tuple(points[city].x, points[city].y, points[city].z,
                          problem.amendment(city).isLinked() ? city : -1);
    };
    std::vector<City> sorted(points.size());
    std::iota(sorted.begin(), sorted.end(), kDepot);
    std::ranges::stable_sort(sorted, {}, place);
    std::size_t places = 1;
    for (std::size_t at = 1; at < sorted.size(); ++at)
        places += place(sorted[at]) != place(sorted[at - 1]) ? 1 : 0;
    if (10 * places > 9 * points.size()) return std::nullopt;

    std::vector<std::vector<City>> groups;
    for (std::size_t at = 0; at < sorted.size(); ++at) {
        const bool isNew = at == 0 || place(sorted[at]) != place(sorted[at - 1]);
        if (isNew || places < kFewestGroups) groups.emplace_back();
        if (!isNew && places < kFewestGroups) ++places;
        groups.back().push_back(sorted[at]);
    }
    std::ranges::sort(groups, {}, [](const std::vector<City>& group) { return group.front(); });
    return Contraction(problem, std::move(groups));
}

std::optional<Contraction> Contraction::ofClusters(const RoutingProblem& problem,
                                                   const Tour& nearestNeighbour) {
    constexpr double kTinyShare = 1.0 / 12;
    constexpr int kLeastMeanSize = 3;
    if (problem.size() < kFewestToContract || problem.hasMissingRoads()) return std::nullopt;
    std::vector<double> lengths;
    for (int at = 1; at < problem.size(); ++at)
        lengths.push_back(problem.distance()(nearestNeighbour[at - 1], nearestNeighbour[at]));
    // The usual step between clusters: longer edges make up half of the tour.
    std::vector<double> sorted = lengths;
    std::ranges::sort(sorted);
    std::vector<double> sums(sorted.size());
    std::partial_sum(sorted.begin(), sorted.end(), sums.begin());
    const double step = sorted[std::ranges::lower_bound(sums, sums.back() / 2) - sums.begin()];

    std::vector<std::vector<City>> groups{{kDepot}};
    for (int at = 1; at < problem.size(); ++at) {
        if (lengths[at - 1] > kTinyShare * step || problem.amendment(nearestNeighbour[at - 1]).isLinked() ||
            problem.amendment(nearestNeighbour[at]).isLinked())
            groups.emplace_back();
        groups.back().push_back(nearestNeighbour[at]);
    }
    if (groups.size() < kFewestToContract || std::ssize(groups) * kLeastMeanSize > problem.size())
        return std::nullopt;
    return Contraction(problem, std::move(groups));
}

Tour Contraction::expand(const Tour& tour) const {
    Tour cities;
    cities.reserve(groupOf_.size());
    for (const City group : tour) cities.insert(cities.end(), groups_[group].begin(), groups_[group].end());
    return cities;
}

Trace Contraction::expand(const Trace& trace) const {
    Trace expanded =
        withMovesStretched(trace, [this](City group) { return static_cast<int>(groups_[group].size()); });
    expanded.start = expand(trace.start);
    expanded.kept = expand(trace.kept);
    return expanded;
}

Tour Contraction::contract(const Tour& tour) const {
    Tour groups;
    std::vector<bool> visited(groups_.size());
    for (const City city : tour) {
        if (!visited[groupOf_[city]]) groups.push_back(groupOf_[city]);
        visited[groupOf_[city]] = true;
    }
    return groups;
}

}  // namespace heuriscope
