#pragma once

#include "engine/algorithms/population/kernel/population.hpp"
#include "engine/support/parcel.hpp"

namespace heuriscope {

/// One generation of all islands, in the host's memory.
struct Herd {
    int size = 0;  ///< Of each island.
    std::vector<std::byte> rows = {};
    std::vector<Cost> costs = {};
    std::vector<Tag> tags = {};

    /// Each island keeps its best, in their order, and any places after them are empty.
    [[nodiscard]] Herd resized(int newSize) const;

    void save(Parcel& parcel) const;
    /// With the islands and rows of `shape`. Throws Damaged.
    static Herd restore(const Parcel& parcel, const Population& shape);
};

}  // namespace heuriscope
