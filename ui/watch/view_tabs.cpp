#include "ui/watch/view_tabs.hpp"

#include <QAction>

namespace heuriscope::ui {

ViewTabs::ViewTabs(WatchLayout& layout) : KeyedTabs("views", "View"), layout_(layout) {
    // In the order of ViewTab.
    for (const auto& [title, help] :
         {std::pair{"Overview", "The best so far, and how it converges"},
          {"Moves", "A move, a Lin-Kernighan chain or a crossover, step by step"},
          {"Searches", "All of annealed-ils's searches"},
          {"TSP vs MLP", "The shortest route beside the one with the least waiting"},
          {"Draw", "Add, move and delete cities while the search goes on"}}) {
        addKeyedTab(title, help, QKeySequence("Alt+" + QString::number(count() + 1)));
    }
    connect(this, &QTabBar::currentChanged, &layout,
            [&layout](int index) { layout.setView(static_cast<ViewTab>(index)); });
}

void ViewTabs::showFor(const Scene* scene) {
    const QSignalBlocker notChosen(this);
    for (int tab = 0; tab < count(); ++tab) {
        const bool suits = scene == nullptr || suitsScene(static_cast<ViewTab>(tab), *scene);
        setTabEnabled(tab, suits);
        tabActions()[tab]->setEnabled(suits);
    }
    setCurrentIndex(static_cast<int>(layout_.viewFor(scene)));
}

}  // namespace heuriscope::ui
