#include "engine/algorithms/annealed_ils/swarm_log.hpp"

#include <algorithm>

namespace heuriscope {
namespace {

constexpr int kColumnsPerPeriod = 10;
constexpr std::size_t kMostColumns = 56;

}  // namespace

SwarmLog::SwarmLog(Device& device, const PoolView& pool, int period)
    : device_(device), pool_(pool), step_(std::max(1, (period > 0 ? period : 500) / kColumnsPerPeriod)) {}

void SwarmLog::note(std::int64_t iteration) {
    auto column = std::make_shared<SwarmColumn>(SwarmColumn{iteration, {}});
    for (const RouteState& state : device_.downloadEvery("copy costs", pool_.state(pool_.workspace(0)),
                                                         pool_.workspaceBytes, pool_.searches))
        column->costs.push_back(state.lowerCost());
    if (columns_.size() == kMostColumns) columns_.erase(columns_.begin());
    columns_.push_back(std::move(column));
}

void SwarmLog::noteCull(const CullSearches& cull) {
    const std::vector<int> order = device_.download("copy ranks", cull.order, pool_.searches);
    SwarmColumn& column = editLatest();
    for (int index = 0; index < cull.culled(); ++index) {
        RandomStream random = cull.streamOf(index);
        column.culled.push_back({order[pool_.searches - 1 - index], order[cull.drawSourceRank(random)]});
    }
}

void SwarmLog::noteRecombination() {
    editLatest().recombined = true;
}

/// A copy, as a snapshot may share the column.
SwarmColumn& SwarmLog::editLatest() {
    const auto copy = std::make_shared<SwarmColumn>(*columns_.back());
    columns_.back() = copy;
    return *copy;
}

}  // namespace heuriscope
