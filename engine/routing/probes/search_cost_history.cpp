#include "engine/routing/probes/search_cost_history.hpp"

#include <algorithm>

#include "engine/core/probe_record.hpp"

namespace heuriscope {

void SearchCostHistory::save(ProbeRecord& record) const {
    std::vector<Cost> costs;
    for (const auto& column : columns) {
        costs.insert(costs.end(), column->costs.begin(), column->costs.end());
        Json culled = Json::array();
        for (const auto& [search, source] : column->culled) culled.push_back({search, source});
        record.notes["swarm"].push_back({column->iteration, column->recombined, culled});
    }
    record.arrays.put("swarm", costs);
}

std::optional<SearchCostHistory> SearchCostHistory::load(const ProbeRecord& record,
                                                         const Problem& /*problem*/) {
    if (!record.notes.contains("swarm")) return std::nullopt;
    const Json& columns = record.notes["swarm"];
    const auto costs = record.arrays.get<Cost>("swarm");
    const auto searches = static_cast<int>(costs.size() / std::max<std::size_t>(columns.size(), 1));
    if (searches == 0) throw Damaged("swarm");
    SearchCostHistory history;
    for (auto first = costs.begin(); const Json& noted : columns) {
        SearchCosts column{noted.at(0), {first, first + searches}, {}, noted.at(1)};
        first += searches;
        for (const Json& pair : noted.at(2)) {
            const auto [search, source] = pair.get<std::array<int, 2>>();
            if (std::min(search, source) < 0 || std::max(search, source) >= searches) throw Damaged("swarm");
            column.culled.push_back({search, source});
        }
        history.columns.push_back(std::make_shared<const SearchCosts>(std::move(column)));
    }
    return history;
}

}  // namespace heuriscope
