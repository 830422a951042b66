#include "engine/routing/moves/host_route.hpp"

#include "engine/device/solo_team.hpp"

namespace heuriscope {

HostRoute::HostRoute(const RoutingProblem& problem, const Tour& tour, std::optional<Shape> shape)
    : model_(hostCostModel(problem)) {
    model_.shape = shape.value_or(model_.shape);
    memory_.resize(routeBytes(model_.shape, model_.size));
    model_.visitByShape([&](const auto& costs) {
        Route route(costs, memory_.data());
        route.load(SoloTeam{}, tour.data());
        cost_ = route.recomputeCost(SoloTeam{});
    });
}

Tour HostRoute::tour() const {
    Tour cities;
    visit([&](const auto& route) { cities.assign(route.cities(), route.cities() + route.size()); });
    return cities;
}

Cost HostRoute::apply(const Splice& splice) {
    Cost change = 0;
    model_.visitByShape([&](const auto& costs) {
        Route route(costs, memory_.data());
        const auto costOfSpan = [&route, span = splice.span()] {
            Cost total = 0;
            for (int edge = span.first - 1; edge <= span.last; ++edge)
                total += route.weight(edge) * route.edgeLength(edge);
            return total;
        };
        change = -costOfSpan();
        route.apply(SoloTeam{}, splice);
        change += costOfSpan();
    });
    cost_ += change;
    return change;
}

}  // namespace heuriscope
