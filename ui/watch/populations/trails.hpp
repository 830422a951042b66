#pragma once

#include <map>

#include "engine/run/state/snapshot.hpp"
#include "ui/watch/populations/landscape_overlay.hpp"

namespace heuriscope::ui {

/// Where a search has been: the best point's path over the whole run, and the population's last few places.
class Trails {
public:
    struct Visit {
        std::vector<double> point;
        double score = 0;
    };
    /// The best points, by the first iteration at which each was seen.
    using Path = std::map<std::int64_t, Visit>;

    /// That of a run's recorded frames, most of which a quick run never shows. Empty if they cannot be read.
    static Path recordedPath(const std::string& runFile, const Problem& problem, const Snapshot& latest);

    /// Moments may come in any order.
    void follow(const Snapshot& moment);
    void add(Path path);
    [[nodiscard]] const Path& path() const { return path_; }

    /// Up to that iteration.
    [[nodiscard]] LandscapeOverlay::Legend draw(const LandscapeCanvas& canvas, std::int64_t iteration) const;

private:
    /// Whether it drew any.
    [[nodiscard]] bool drawIndividuals(const LandscapeCanvas& canvas) const;

    Path path_;
    std::map<std::int64_t, Probes> recent_;  ///< By iteration, up to the moment on show.
};

}  // namespace heuriscope::ui
