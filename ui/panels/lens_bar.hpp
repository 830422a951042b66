#pragma once

#include <QTabBar>

#include "ui/models/scene.hpp"

namespace heuriscope::ui {

/// The ways of looking at a run.
enum class Lens { overview, moves, swarm, pair };

class LensBar : public QTabBar {
public:
    LensBar();

    [[nodiscard]] Lens lens() const { return static_cast<Lens>(currentIndex()); }
    /// One for each lens, with its shortcut.
    [[nodiscard]] const QList<QAction*>& lensActions() const { return actions_; }
    /// Turns off the lenses that have nothing to show of this scene.
    void offerFor(const Scene& scene);

private:
    QList<QAction*> actions_;
};

}  // namespace heuriscope::ui
