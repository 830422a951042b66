#include "engine/routing/reformulation.hpp"

#include <algorithm>

namespace heuriscope {

Reformulation::Reformulation(const RoutingProblem& original, Form form)
    : original_(original), paths_(original), nodeOf_(paths_.cities(), -1), problem_(restate(form)) {}

City Reformulation::addNode(std::span<const City> cities) {
    const auto node = static_cast<City>(starts_.size() - 1);
    for (const City city : cities) nodeOf_[cities_.emplace_back(city)] = node;
    starts_.push_back(static_cast<int>(cities_.size()));
    return node;
}

double Reformulation::legOf(City from, City to) const {
    return paths_.isDummy(from) || paths_.isDummy(to) ? 0 : original_.boundedDistance(from, to);
}

double Reformulation::lengthOf(std::span<const City> path) const {
    double length = 0;
    for (std::size_t at = 1; at < path.size(); ++at) {
        if (!original_.isOpen() || path[at] != original_.depot()) length += legOf(path[at - 1], path[at]);
    }
    return length;
}

RoutingProblem Reformulation::restate(Form form) {
    if (original_.isLatency() && original_.hasFixedEdges())
        throw InputError(original_.name() +
                         " has fixed edges, which only the objectives tsp and tsp-path take");
    const bool closesDirected = form == Form::directed || original_.isLatency();
    const auto isOneNode = [&](int path) {
        return !original_.isSymmetric() || (closesDirected && path == paths_.closingPath());
    };
    std::vector<int> linked;
    double contractedLength = 0;
    bool hasContracted = false;
    const auto add = [&](City city) {
        const int index = paths_.pathOf(city);
        if (index < 0) return static_cast<void>(addNode({&city, 1}));
        const std::span<const City> path = paths_.all()[index];
        if (isOneNode(index)) {
            hasContracted = true;
            contractedLength += lengthOf(path);
            return static_cast<void>(addNode(path));
        }
        // The closing path's last city is on the depot's side, so routes keep their direction.
        const bool isBackFirst = index == paths_.closingPath() || city == path.back();
        addNode(isBackFirst ? path.last(1) : path.first(1));
        addNode(isBackFirst ? path.first(1) : path.last(1));
        addNode(path.subspan(1, path.size() - 2));  // The link.
        linked.push_back(index);
    };
    add(original_.depot());
    for (City city = 0; city < original_.size(); ++city) {
        if (nodeOf_[city] < 0) add(city);
    }

    const auto nodes = static_cast<int>(starts_.size() - 1);
    std::vector<Amendment> amendments(paths_.all().empty() ? 0 : nodes);
    std::vector<City> entries(nodes);
    std::vector<City> exits(nodes);
    for (City node = 0; node < nodes; ++node) {
        if (citiesOf(node).empty()) continue;
        exits[node] = citiesOf(node).back();
        entries[node] = paths_.isDummy(citiesOf(node).front()) ? exits[node] : citiesOf(node).front();
    }
    for (const int index : linked) {
        const std::vector<City>& path = paths_.all()[index];
        const City one = nodeOf_[path.front()];
        const City other = nodeOf_[path.back()];
        const City link = std::max(one, other) + 1;
        amendments[link] = {Amendment::Role::link, one, other, lengthOf(path)};
        amendments[one].one = amendments[other].one = link;
        // Dummies need a place among the cities, for the search for near ones.
        entries[link] = exits[link] = path.back();
        if (!paths_.isDummy(path.front())) continue;
        amendments[one].role = Amendment::Role::freeEnd;
        entries[one] = exits[one] = path.back();
    }
    // Every round trip enters node 0 once, so that edge takes the lengths of all paths that became nodes.
    for (City node = 0; hasContracted && node < nodes; ++node) {
        amendments[node].toDepot =
            contractedLength + (amendments[node].isLink() ? 0 : legOf(exits[node], citiesOf(kDepot).front()));
    }
    return original_.restatedOn(entries, exits, std::move(amendments));
}

Tour Reformulation::expand(const Tour& tour) const {
    std::vector<City> cycle;
    cycle.reserve(tour.size());
    for (const City node : tour) {
        if (!problem_.amendment(node).isLink()) cycle.push_back(citiesOf(node).front());
    }
    return cycle.empty() ? cycle : paths_.routeAlong(cycle);
}

Tour Reformulation::contract(const Tour& route) const {
    if (route.empty()) return {};
    std::vector<City> cycle = paths_.repaired(route);
    if (paths_.cities() > original_.size()) cycle.push_back(original_.size());
    std::vector<bool> isTaken(problem_.size());
    std::vector<City> nodes;
    for (const City city : cycle) {
        const City node = nodeOf_[city];
        if (!isTaken[node] && !problem_.amendment(node).isLink()) nodes.push_back(node);
        isTaken[node] = true;
    }
    Tour tour;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        tour.push_back(nodes[at]);
        const City link = problem_.amendment(nodes[at]).one;
        if (link >= 0 && link == problem_.amendment(nodes[(at + 1) % nodes.size()]).one) tour.push_back(link);
    }
    // Two nodes are next to each other both ways round, and have only one link.
    tour.resize(problem_.size());
    std::ranges::rotate(tour, std::ranges::find(tour, kDepot));
    return tour;
}

}  // namespace heuriscope
