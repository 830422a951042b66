#include "engine/algorithms/reformulated_probes.hpp"

#include <algorithm>

#include "engine/algorithms/eax/crossover_report.hpp"
#include "engine/algorithms/eax/population_edges.hpp"
#include "engine/algorithms/lk/chain_report.hpp"
#include "engine/core/probe_record.hpp"
#include "engine/population/population_sample.hpp"
#include "engine/population/route_keys.hpp"
#include "engine/probes/marked_edges.hpp"
#include "engine/probes/offspring.hpp"
#include "engine/routing/contraction.hpp"

namespace heuriscope {
namespace {

/// Each call gives the original problem's view of one type of probe.
class ProbeExpander {
public:
    explicit ProbeExpander(const Reformulation& reformulation)
        : nodes_(reformulation), original_(reformulation.original()) {}

    std::optional<MarkedEdges> operator()(MarkedEdges marked) const {
        bool lacksFixed = true;
        for (MarkedEdges::Layer& layer : marked.layers) {
            expandEdges(layer.edges, &MarkedEdges::Edge::one, &MarkedEdges::Edge::other);
            const bool isRoute =
                layer.style == MarkedEdges::Style::route || layer.style == MarkedEdges::Style::background;
            if (!isRoute || !std::exchange(lacksFixed, false)) continue;
            for (const auto& [from, to] : original_.instance().fixedEdges) layer.edges.push_back({from, to});
        }
        return marked;
    }

    std::optional<PopulationEdges> operator()(PopulationEdges population) const {
        if (population.sampled == 0) return population;
        expandEdges(population.edges, &PopulationEdges::Edge::lower, &PopulationEdges::Edge::higher);
        for (const auto& [from, to] : original_.instance().fixedEdges)
            population.edges.push_back({from, to, population.sampled});
        for (PopulationEdges::Edge& edge : population.edges) {
            if (edge.lower > edge.higher) std::swap(edge.lower, edge.higher);
        }
        return population;
    }

    /// Keys always decode to a cycle from city 0.
    std::optional<PopulationSample> operator()(const PopulationSample& sample) const {
        PopulationSample expanded{sample.population, original_.dimension(), sample.members, {}};
        for (std::size_t member = 0; member < sample.members.size(); ++member) {
            Tour route = nodes_.expand(decodeKeys(sample.genesOf(member)));
            std::ranges::rotate(route, std::ranges::find(route, kDepot));
            std::ranges::copy(keysOf(route), std::back_inserter(expanded.values));
        }
        return expanded;
    }

    std::optional<Offspring> operator()(const Offspring& made) const {
        Offspring expanded{made.crossover, nodes_.expand(made.first), nodes_.expand(made.second),
                           nodes_.expand(made.child)};
        std::vector<Offspring::Origin> origins(nodes_.paths().cities());
        for (std::size_t at = 0; at < made.child.size(); ++at) {
            for (const City city : nodes_.citiesOf(made.child[at])) origins[city] = made.origins[at];
        }
        for (const City city : expanded.child) expanded.origins.push_back(origins[city]);
        return expanded;
    }

    std::optional<ChainReport> operator()(ChainReport chain) const {
        for (City& city : chain.cities) {
            if (isDummy(city)) return std::nullopt;
            city = nodes_.citiesOf(city).front();
        }
        chain.tour = nodes_.expand(chain.tour);
        return chain;
    }

    std::optional<CrossoverReport> operator()(CrossoverReport report) const try {
        for (CrossoverReport::Exchange& exchange : report.exchanges) {
            for (CrossoverReport::Edges* edges : {&exchange.removed, &exchange.added}) {
                const std::size_t all = edges->size();
                expandEdges(*edges, &std::pair<City, City>::first, &std::pair<City, City>::second);
                if (edges->size() < all) return std::nullopt;
            }
        }
        report.parentA = nodes_.expand(report.parentA);
        report.parentB = nodes_.expand(report.parentB);
        // A parent that had to be repaired may have lost an edge of an exchange. Loading checks that.
        ProbeRecord record;
        report.save(record);
        return CrossoverReport::load(record, original_);
    } catch (const Damaged&) {
        return std::nullopt;
    }

    std::optional<MoveReport> operator()(const MoveReport& report) const {
        const auto stopsAt = [this](City node) { return static_cast<int>(stopsOf(node).size()); };
        MoveReport expanded{withMovesStretched(report.trace, stopsAt), report.tallies};
        for (const TraceStep& step : expanded.trace.steps) {
            if (std::ranges::any_of(step.moves,
                                    [](const TracedMove& move) { return move.splice.back.size() == 0; }))
                return std::nullopt;
        }
        expanded.trace.start = stopsAlong(report.trace.start);
        expanded.trace.kept = stopsAlong(report.trace.kept);
        // Views take an open route's last edge for the one that does not count.
        const Amendment first = nodes_.problem().amendment(kDepot);
        const bool closesElsewhere = expanded.trace.kept.front() != original_.depot() ||
                                     (first.isLinked() && report.trace.kept.back() != first.one);
        return original_.isOpen() && closesElsewhere ? std::nullopt : std::optional(std::move(expanded));
    }

private:
    [[nodiscard]] bool isDummy(City node) const { return nodes_.problem().amendment(node).isDummy(); }

    /// Leaves out those that are no edges of the original's routes.
    template <class Edge>
    void expandEdges(std::vector<Edge>& edges, City Edge::*from, City Edge::*to) const {
        std::erase_if(edges, [&](const Edge& edge) {
            return isDummy(edge.*from) || isDummy(edge.*to) ||
                   nodes_.paths().isDummy(nodes_.citiesOf(edge.*to).front());
        });
        for (Edge& edge : edges) {
            edge.*from = nodes_.citiesOf(edge.*from).back();
            edge.*to = nodes_.citiesOf(edge.*to).front();
        }
    }

    /// A node's real cities. Those of node 0 that come before the depot are left to the route's end.
    [[nodiscard]] std::span<const City> stopsOf(City node) const {
        const std::span<const City> cities = nodes_.citiesOf(node);
        if (const auto depot = std::ranges::find(cities, original_.depot());
            node == kDepot && depot != cities.end())
            return {depot, cities.end()};
        return !cities.empty() && nodes_.paths().isDummy(cities.front()) ? cities.subspan(1) : cities;
    }

    /// Node by node and with no repair, so that a trace's positions hold.
    [[nodiscard]] Tour stopsAlong(const Tour& tour) const {
        Tour route;
        for (City before = tour.back(); const City node : tour) {
            const auto first = route.insert(route.end(), stopsOf(node).begin(), stopsOf(node).end());
            const Amendment link = nodes_.problem().amendment(node);
            if (link.isLink() && before == link.other) std::reverse(first, route.end());
            before = node;
        }
        const std::span<const City> ofFirst = nodes_.citiesOf(kDepot);
        for (const City city : ofFirst.first(ofFirst.size() - stopsOf(kDepot).size())) {
            if (!nodes_.paths().isDummy(city)) route.push_back(city);
        }
        return route;
    }

    const Reformulation& nodes_;
    const RoutingProblem& original_;
};

template <class Observed, class... Others>
std::optional<Probe> expandAs(const ProbeExpander& expander, const Probe& probe) {
    if (probe.type == &probeType<Observed>()) {
        std::optional<Observed> expanded = expander(*static_cast<const Observed*>(probe.value.get()));
        return expanded ? std::optional(makeProbe(std::move(*expanded))) : std::nullopt;
    }
    if constexpr (sizeof...(Others) > 0) {
        return expandAs<Others...>(expander, probe);
    } else {
        return probe;
    }
}

}  // namespace

std::optional<Probe> expandProbe(const Reformulation& reformulation, const Probe& probe) {
    return expandAs<MarkedEdges, PopulationEdges, PopulationSample, Offspring, ChainReport, CrossoverReport,
                    MoveReport>(ProbeExpander(reformulation), probe);
}

}  // namespace heuriscope
