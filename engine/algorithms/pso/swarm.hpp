#pragma once

#include <vector>

#include "engine/core/probe.hpp"

namespace heuriscope {

/// The particles of a swarm on a function, or an even sample of a large one.
struct Swarm {
    static constexpr const char* kName = "particles";
    static constexpr bool kAlwaysRecorded = true;

    struct Particle {
        std::vector<double> position;
        std::vector<double> velocity;  ///< Its last step.
        std::vector<double> personalBest;
        double score = 0;  ///< NaN if it has none.
        double personalBestScore = 0;
    };

    std::vector<Particle> particles;

    /// Cuts it to an even sample, in float.
    void save(ProbeRecord& record) const;
    static std::optional<Swarm> load(const ProbeRecord& record, const Problem& problem);
    /// Each gives an even part of a large sample.
    static Swarm merge(const std::vector<const Swarm*>& parts, const ParameterValues& parameters);
};

}  // namespace heuriscope
