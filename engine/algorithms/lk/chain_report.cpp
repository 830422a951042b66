#include "engine/algorithms/lk/chain_report.hpp"

#include <algorithm>
#include <cmath>

#include "engine/core/probe_record.hpp"
#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/moves/saved_tours.hpp"

namespace heuriscope {

double ChainReport::gainAfter(int edges) const {
    double gain = 0;
    for (int edge = 0; edge < edges; ++edge) gain += edge % 2 == 0 ? costs[edge] : -costs[edge];
    return gain;
}

void ChainReport::save(ProbeRecord& record) const {
    record.arrays.put("chain tour", tour);
    record.arrays.put("chain cities", cities);
    record.arrays.put("chain costs", costs);
    record.arrays.putInt("chain follows kick", followsKick ? 1 : 0);
}

std::optional<ChainReport> ChainReport::load(const ProbeRecord& record, const Problem& problem) {
    const StateArchive& arrays = record.arrays;
    if (!arrays.has("chain tour")) return std::nullopt;
    const auto* routing = problem.as<RoutingProblem>();
    if (routing == nullptr) throw Damaged("chain tour");
    const auto cities = arrays.get<City>("chain cities");
    const auto isCity = [routing](City city) { return city >= 0 && city < routing->size(); };
    if (cities.size() < 4 || cities.size() % 2 != 0 || !std::ranges::all_of(cities, isCity))
        throw Damaged("chain cities");
    const auto costs = arrays.get<double>("chain costs", cities.size());
    if (!std::ranges::all_of(costs, [](double cost) { return std::isfinite(cost); }))
        throw Damaged("chain costs");
    return ChainReport{savedCycles(arrays, "chain tour", routing->size()).front(), cities, costs,
                       arrays.getInt("chain follows kick", 0, 1) == 1};
}

}  // namespace heuriscope
