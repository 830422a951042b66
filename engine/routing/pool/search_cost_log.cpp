#include "engine/routing/pool/search_cost_log.hpp"

#include <algorithm>

namespace heuriscope {
namespace {

constexpr int kColumnsPerPeriod = 10;
constexpr std::size_t kMostColumns = 56;

}  // namespace

SearchCostLog::SearchCostLog(Device& device, const PoolView& pool, int period)
    : device_(device), pool_(pool), step_(std::max(1, (period > 0 ? period : 500) / kColumnsPerPeriod)) {}

void SearchCostLog::note(std::int64_t iteration) {
    auto column = std::make_shared<SearchCosts>(SearchCosts{iteration, {}});
    for (const RouteState& state : device_.downloadEvery("copy costs", pool_.state(pool_.workspace(0)),
                                                         pool_.workspaceBytes, pool_.searches))
        column->costs.push_back(state.lowerCost());
    if (columns_.size() == kMostColumns) columns_.erase(columns_.begin());
    columns_.push_back(std::move(column));
}

void SearchCostLog::noteCull(const CullSearches& cull) {
    const std::vector<int> order = device_.download("copy ranks", cull.order, pool_.searches);
    SearchCosts& column = editLatest();
    for (int index = 0; index < cull.culled(); ++index) {
        RandomStream random = cull.streamOf(index);
        column.culled.push_back({order[pool_.searches - 1 - index], order[cull.drawSourceRank(random)]});
    }
}

void SearchCostLog::noteRecombination() {
    editLatest().recombined = true;
}

/// A copy, as a snapshot may share the column.
SearchCosts& SearchCostLog::editLatest() {
    const auto copy = std::make_shared<SearchCosts>(*columns_.back());
    columns_.back() = copy;
    return *copy;
}

}  // namespace heuriscope
