#pragma once

#include "engine/routing/pool/cull.hpp"
#include "engine/routing/probes/search_cost_history.hpp"

namespace heuriscope {

/// Notes every search's cost at even steps, over the last few times that they shared their routes.
class SearchCostLog {
public:
    /// `period` is the iterations between those times, or 0 if there are none.
    SearchCostLog(Device& device, const PoolView& pool, int period);

    [[nodiscard]] SearchCostHistory history() const { return {columns_}; }
    [[nodiscard]] std::int64_t dueAfter(std::int64_t iteration) const {
        return (iteration / step_ + 1) * step_;
    }

    void note(std::int64_t iteration);
    /// Both mark the latest column. The cull must have been launched.
    void noteCull(const CullSearches& cull);
    void noteRecombination();

private:
    SearchCosts& editLatest();

    Device& device_;
    PoolView pool_;
    int step_;
    std::vector<std::shared_ptr<const SearchCosts>> columns_;
};

}  // namespace heuriscope
