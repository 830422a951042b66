#pragma once

#include "engine/population/kernel/population.hpp"
#include "engine/support/state_archive.hpp"

namespace heuriscope {

/// One generation of all islands, in the host's memory.
struct HostPopulation {
    int size = 0;  ///< Of each island.
    std::vector<std::byte> rows = {};
    std::vector<Cost> costs = {};
    std::vector<Tag> tags = {};

    /// Each island keeps its best, in their order, and any places after them are empty.
    [[nodiscard]] HostPopulation resized(int newSize) const;

    void save(StateArchive& archive) const;
    /// With the islands and rows of `shape`. Throws Damaged.
    static HostPopulation restore(const StateArchive& archive, const Population& shape);
};

}  // namespace heuriscope
