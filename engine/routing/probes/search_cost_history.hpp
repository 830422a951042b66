#pragma once

#include "engine/core/probe.hpp"

namespace heuriscope {

/// Every search's cost at one moment.
struct SearchCosts {
    /// Search `search` carries on with the route of search `source`.
    struct Replacement {
        int search = 0;
        int source = 0;
    };

    std::int64_t iteration = 0;
    std::vector<Cost> costs;
    std::vector<Replacement> culled = {};  ///< Just after these costs were taken.
    bool recombined = false;               ///< Likewise.
};

/// The probe of all the searches' costs over their latest iterations.
struct SearchCostHistory {
    static constexpr const char* kName = "swarm";

    std::vector<std::shared_ptr<const SearchCosts>> columns;  ///< Oldest first.

    void save(ProbeRecord& record) const;
    static std::optional<SearchCostHistory> load(const ProbeRecord& record, const Problem& problem);
};

}  // namespace heuriscope
