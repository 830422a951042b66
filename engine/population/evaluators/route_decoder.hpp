// From sorted keys to a route's cost, as the CPU and the GPU both do it.
#pragma once

#include <stop_token>

#include "engine/core/evaluator.hpp"
#include "engine/population/route_keys.hpp"
#include "engine/routing/pool/descent.hpp"

namespace heuriscope {

struct RouteDecoder {
    CostModel model;
    bool searchesLocally = false;
    NeighbourLists neighbours;

    /// What improve() needs: a route, its first order, then a descent's memory.
    [[nodiscard]] std::size_t workspaceBytes() const {
        return searchesLocally ? (descentOffset() + DescentMemory::bytes(model.size) + 15) / 16 * 16 : 0;
    }

    template <class Team, class Costs>
    HS_PORTABLE static Cost costOf(Team team, const Costs& costs, const SortKey* sorted) {
        Cost cost = 0;
        team.forEach(0, costs.size, [&](int edge) {
            const City from = edge == 0 ? kDepot : cityOf(sorted[edge - 1]);
            const City to = edge + 1 == costs.size ? kDepot : cityOf(sorted[edge]);
            cost += Cost{costs.weight(edge)} * costs.distance(from, to);
        });
        return team.sum(cost);
    }

    /// Descends to a local optimum, and rewrites the keys so that they decode to it. `workspace` starts
    /// zeroed, and can then be used again. It ends early once `isCancelled()`.
    template <class Team, class Costs, class IsCancelled>
    HS_PORTABLE Cost improve(Team team, const Costs& costs, const SortKey* sorted, const GeneFormat& format,
                             std::byte* keys, std::byte* workspace, IsCancelled isCancelled) const {
        constexpr int kStepsBetweenChecks = 64;
        City* const tour = reinterpret_cast<City*>(workspace + routeBytes(model.shape, model.size));
        team.forEach(1, costs.size, [&](int at) { tour[at] = cityOf(sorted[at - 1]); });
        RouteState state{costOf(team, costs, sorted)};
        Route route(costs, workspace);
        route.load(team, tour);
        Descent descent(team, route, state, neighbours, workspace + descentOffset());
        descent.enqueueAll();
        for (std::int64_t steps = 1; !descent.done(); ++steps) {
            if (steps % kStepsBetweenChecks == 0 && team.sum(team.isLeader() && isCancelled() ? 1 : 0) > 0)
                break;
            int uncounted = 0;
            descent.step(uncounted);
        }
        team.forEach(1, costs.size, [&](int at) {
            format.setGene(keys, route.city(at) - 1, static_cast<double>(at) / costs.size);
        });
        return state.cost;
    }

private:
    [[nodiscard]] HS_PORTABLE std::size_t descentOffset() const {
        return routeBytes(model.shape, model.size) + routeStride(model.size) * sizeof(City);
    }
};

/// Uploads what the decoder needs. The device outlives the result.
std::unique_ptr<Evaluator> makeRouteEvaluator(const RoutingProblem& problem, bool searchesLocally,
                                              Device& device, const std::stop_token& cancel);

std::unique_ptr<Evaluator> makeCudaRouteEvaluator(const RouteDecoder& decoder, Device& device,
                                                  const std::stop_token& cancel);

}  // namespace heuriscope
