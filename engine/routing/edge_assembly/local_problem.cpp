#include "engine/routing/edge_assembly/local_problem.hpp"

#include <algorithm>
#include <numbers>

#include "engine/routing/bounds/node_space.hpp"
#include "engine/routing/edge_assembly/first_tours.hpp"
#include "engine/routing/moves/amended_neighbours.hpp"
#include "engine/support/system.hpp"

namespace heuriscope::eax {
namespace {

/// The graph's neighbours, which lead out of clusters too, and then the nearest of theirs.
std::vector<City> listNeighbours(const NodeSpace& space, const SparseGraph& graph,
                                 const HostThreads& threads) {
    const auto nearestOf = [&](Node node) {
        return graph.neighbours(node).first(std::min<std::size_t>(kListed, graph.neighbours(node).size()));
    };
    std::vector<City> lists(static_cast<std::size_t>(space.size()) * kListed);
    threads.forEach(space.size(), [&](Node node) {
        thread_local std::vector<Node> seen;
        thread_local std::vector<std::pair<Length, Node>> found;
        seen = {node};
        found.clear();
        const auto take = [&](Node other) {
            if (std::ranges::find(seen, other) != seen.end()) return;
            seen.push_back(other);
            found.emplace_back(space.length(node, other), other);
        };
        std::ranges::for_each(nearestOf(node), take);
        const auto direct = std::ssize(found);
        for (const Node near : nearestOf(node)) std::ranges::for_each(nearestOf(near), take);
        std::sort(found.begin() + direct, found.end());
        // The local search stops at the first of its neighbours that is too far.
        std::sort(found.begin(),
                  found.begin() + std::min<std::ptrdiff_t>(ThreeOptMove::kNear, std::ssize(found)));
        for (int rank = 0; rank < kListed; ++rank)
            lists[node * kListed + rank] = rank < std::ssize(found) ? found[rank].second : node;
    });
    return lists;
}

/// How many units of Cost one unit of a Location is worth, if straight lines between those give the
/// distances.
std::optional<double> costPerUnit(const RoutingProblem& problem) {
    const Norm norm = problem.distance().norm;
    if (problem.hasOutliers()) return std::nullopt;  // A float could not tell the other cities apart.
    if (norm == Norm::euclidean || norm == Norm::att)
        return problem.scale() * unroundedDistance(norm, {}, {1});
    // A chord is as long as its arc only between near cities.
    if (!isGeographic(norm) || canUse(MetricKind::table, problem)) return std::nullopt;
    return problem.scale() * unroundedDistance(norm, {}, {0, 90}) / (std::numbers::pi / 2);
}

std::vector<Distances::Site> sitesOf(const RoutingProblem& problem, double unit) {
    const Instance& instance = problem.instance();
    const Location origin = locate(instance, instance.size / 2);
    std::vector<Distances::Site> sites;
    sites.reserve(instance.size);
    for (City city = 0; city < instance.size; ++city) {
        const Location at = locate(instance, city);
        const auto along = [&](int axis) { return static_cast<float>((at[axis] - origin[axis]) * unit); };
        sites.push_back({problem.amendment(city).isDummy() ? NAN : along(0), along(1), along(2)});
    }
    return sites;
}

float biasOf(Rounding rounding) {
    constexpr float kNearlyHalf = 0.499F;
    if (rounding == Rounding::floor) return -kNearlyHalf;
    return rounding == Rounding::ceil || rounding == Rounding::floorPlusOne ? kNearlyHalf : 0;
}

}  // namespace

LocalProblem::LocalProblem(const RoutingProblem& problem, const std::stop_token& cancel)
    : renumbered_(problem), numbers_(problem.size()) {
    const HostThreads threads{usableCores(), cancel};
    const NodeSpace space(problem, threads);
    graph_ = findSparseGraph(space, threads);
    for (City city = 0; city < size(); ++city) numbers_[graph_.cities[city]] = city;
    renumbered_ = problem.contractedTo(graph_.cities, std::vector(size(), 1));
    neighbours_ = listNeighbours(space, graph_, threads);
    for (City city = 0; problem.hasAmendments() && city < size(); ++city)
        putLinkedFirst(renumbered_, city,
                       std::span(neighbours_).subspan(std::size_t{kListed} * city, kListed));
}

PopulationView LocalProblem::upload(Device& device) const {
    PopulationView view;
    view.size = size();
    view.neighbours = device.upload("upload neighbours", neighbours_);
    MetricKind kind = fastestMetric(renumbered_, device.info().backend);
    if (const auto unit = costPerUnit(renumbered_)) {
        view.distances.sites = device.upload("upload cities", sitesOf(renumbered_, *unit));
        view.distances.bias = biasOf(renumbered_.distance().rounding);
        // Few distances are then exact ones, too few to pay for filling a table.
        kind = canUse(MetricKind::grid, renumbered_) ? MetricKind::grid : MetricKind::rule;
    }
    view.distances.exact = uploadCostModel(renumbered_, kind, device);
    return view;
}

Tour LocalProblem::toTour(const std::vector<City>& order) const {
    Tour tour(order.size());
    std::ranges::transform(order, tour.begin(), [this](City city) { return graph_.cities[city]; });
    std::ranges::rotate(tour, std::ranges::find(tour, kDepot));
    return tour;
}

std::vector<City> LocalProblem::toOrder(const Tour& tour) const {
    std::vector<City> order(tour.size());
    std::ranges::transform(tour, order.begin(), [this](City city) { return numbers_[city]; });
    return order;
}

Cost LocalProblem::costOf(const std::vector<City>& order) const {
    const RuleMetric distance(renumbered_);
    Cost cost = distance(order.back(), order.front());
    for (std::size_t at = 1; at < order.size(); ++at) cost += distance(order[at - 1], order[at]);
    return cost;
}

}  // namespace heuriscope::eax
