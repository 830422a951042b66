#pragma once

#include "ui/session/runs/scene.hpp"
#include "ui/widgets/keyed_tabs.hpp"

namespace heuriscope::ui {

/// The ways of looking at a run.
enum class ViewTab { overview, moves, searches, pair, draw };

class ViewTabs : public KeyedTabs {
public:
    ViewTabs();

    [[nodiscard]] ViewTab current() const { return static_cast<ViewTab>(currentIndex()); }
    /// Turns off the tabs that have nothing to show of this scene.
    void offerFor(const Scene& scene);
};

}  // namespace heuriscope::ui
