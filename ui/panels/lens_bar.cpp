#include "ui/panels/lens_bar.hpp"

#include <QAction>

namespace heuriscope::ui {

LensBar::LensBar() {
    setObjectName("lenses");
    setAccessibleName("View");
    setDrawBase(false);
    setExpanding(false);
    setUsesScrollButtons(false);
    setFocusPolicy(Qt::TabFocus);
    // In the order of Lens.
    for (const auto& [title, help] : {std::pair{"Overview", "The best so far, and how it converges"},
                                      {"Moves", "One move at a time, for annealed-ils and gvns"},
                                      {"Swarm", "All of annealed-ils's searches"},
                                      {"TSP vs MLP", "Both answers for the same cities"}}) {
        const int index = addTab(title);
        auto* action = new QAction(title, this);
        action->setShortcut(QKeySequence("Alt+" + QString::number(index + 1)));
        setTabToolTip(index, help + (" (" + action->shortcut().toString(QKeySequence::NativeText) + ")"));
        connect(action, &QAction::triggered, this, [this, index] { setCurrentIndex(index); });
        actions_ << action;
    }
}

void LensBar::offerFor(const Scene& scene) {
    const bool routes = scene.problem.routing() != nullptr;
    for (const auto& [lens, able] : {std::pair{Lens::moves, routes && !scene.hasPopulation},
                                     {Lens::swarm, routes && scene.hasSwarm},
                                     {Lens::pair, routes}}) {
        if (!able && lens == this->lens()) setCurrentIndex(static_cast<int>(Lens::overview));
        setTabEnabled(static_cast<int>(lens), able);
        actions_[static_cast<int>(lens)]->setEnabled(able);
    }
}

}  // namespace heuriscope::ui
