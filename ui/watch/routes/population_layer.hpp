#pragma once

#include "engine/algorithms/eax/population_edges.hpp"
#include "engine/support/clock.hpp"
#include "ui/plots/annotations.hpp"
#include "ui/plots/maps/route_painter.hpp"
#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

/// Edge assembly's population on a map. An edge is as opaque as the share of the tours that hold it, and its
/// colour says whether the best tour does.
class PopulationLayer {
public:
    void follow(const Frame& frame, Clock::time_point now);

    /// Whether restarts come so fast that each frame would be of another population.
    [[nodiscard]] bool isTooQuick(Clock::time_point now) const;
    /// Otherwise the best tour is drawn alone.
    [[nodiscard]] bool isVisible(Clock::time_point now) const;

    /// The stage and the counts. Empty without a probe.
    [[nodiscard]] QStringList status() const;
    /// What to do to see it, where that would help; otherwise empty.
    [[nodiscard]] QStringList advice(Clock::time_point now) const;
    [[nodiscard]] static std::vector<LegendEntry> legend();
    void draw(RoutePainter& route);

private:
    void sortEdges();

    std::shared_ptr<const PopulationEdges> population_;
    std::shared_ptr<const Snapshot> snapshot_;
    bool isOpen_ = false;
    bool isResult_ = false;
    std::array<Clock::time_point, 2> restartedAt_;  ///< The last two restarts of a live run, in order.
    /// Worked out when first needed. Those of the best tour include any that no tour of the sample has.
    std::vector<PopulationEdges::Edge> ofBest_;
    std::vector<PopulationEdges::Edge> others_;
};

}  // namespace heuriscope::ui
