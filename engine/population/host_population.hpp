#pragma once

#include "engine/population/kernel/population.hpp"
#include "engine/support/state_archive.hpp"

namespace heuriscope {

/// One generation of all islands, or a sample of it, in the host's memory.
struct HostPopulation : GeneFormat {
    int stateBytes = 0;
    int size = 0;  ///< Of each island.
    std::vector<std::byte> rows = {};
    std::vector<Cost> costs = {};
    std::vector<Role> roles = {};
    std::vector<std::byte> states = {};

    [[nodiscard]] const std::byte* row(std::size_t at) const { return &rows[at * rowBytes]; }
    /// Its rows are for valuesIn.
    template <class State>
    [[nodiscard]] StateView<State, const std::byte> stateOf(std::size_t at) const {
        return {const_cast<std::byte*>(&states[at * stateBytes]), rowBytes};
    }

    /// Each island keeps its best, in their order, and any places after them are empty.
    [[nodiscard]] HostPopulation resized(int newSize) const;

    void save(StateArchive& archive) const;
    /// With the islands, rows and states of `shape`. Throws Damaged.
    static HostPopulation restore(const StateArchive& archive, const Population& shape);
};

/// The numbers of a row that is in the host's memory.
std::vector<double> valuesIn(const GeneFormat& format, const std::byte* row);

}  // namespace heuriscope
