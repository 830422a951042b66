#pragma once

#include "ui/models/scene.hpp"
#include "ui/panels/keyed_tabs.hpp"

namespace heuriscope::ui {

/// The ways of looking at a run.
enum class Lens { overview, moves, swarm, pair, draw };

class LensBar : public KeyedTabs {
public:
    LensBar();

    [[nodiscard]] Lens lens() const { return static_cast<Lens>(currentIndex()); }
    /// Turns off the lenses that have nothing to show of this scene.
    void offerFor(const Scene& scene);
};

}  // namespace heuriscope::ui
