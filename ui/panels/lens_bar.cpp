#include "ui/panels/lens_bar.hpp"

#include <QAction>

namespace heuriscope::ui {

LensBar::LensBar() : KeyedTabs("lenses", "View") {
    // In the order of Lens.
    for (const auto& [title, help] : {std::pair{"Overview", "The best so far, and how it converges"},
                                      {"Moves", "One move at a time, for annealed-ils and gvns"},
                                      {"Swarm", "All of annealed-ils's searches"},
                                      {"TSP vs MLP", "Both answers for the same cities"},
                                      {"Draw", "Add, move and delete cities while the search goes on"}}) {
        addKeyedTab(title, help, QKeySequence("Alt+" + QString::number(count() + 1)));
    }
}

void LensBar::offerFor(const Scene& scene) {
    const bool routes = scene.problem.as<RoutingProblem>() != nullptr;
    for (const auto& [lens, able] : {std::pair{Lens::moves, routes && !scene.hasPopulation},
                                     {Lens::swarm, routes && scene.hasSwarm},
                                     {Lens::pair, routes},
                                     {Lens::draw, routes}}) {
        if (!able && lens == this->lens()) setCurrentIndex(static_cast<int>(Lens::overview));
        setTabEnabled(static_cast<int>(lens), able);
        tabActions()[static_cast<int>(lens)]->setEnabled(able);
    }
}

}  // namespace heuriscope::ui
