#pragma once

#include <span>
#include <vector>

#include "engine/core/probe.hpp"
#include "engine/population/kernel/role.hpp"

namespace heuriscope {

/// A population at one moment, or an even sample of a large one: island by island, best first.
struct PopulationSample {
    static constexpr const char* kName = "population";
    static constexpr bool kAlwaysRecorded = true;

    struct Member {
        int island = 0;
        Role role = Role::mutant;
        double score = 0;  ///< NaN if it has none.
    };

    int population = 0;  ///< How many there are on all islands.
    int genes = 0;
    std::vector<Member> members;
    std::vector<double> values;  ///< A function's variables, or a route's keys.

    [[nodiscard]] std::span<const double> genesOf(std::size_t member) const {
        return std::span(values).subspan(member * genes, genes);
    }

    /// Cuts it to an even sample, in float.
    void save(ProbeRecord& record) const;
    static std::optional<PopulationSample> load(const ProbeRecord& record, const Problem& problem);
    static PopulationSample merge(const std::vector<const PopulationSample*>& parts,
                                  const ParameterValues& parameters);
};

}  // namespace heuriscope
