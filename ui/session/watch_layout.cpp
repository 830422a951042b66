#include "ui/session/watch_layout.hpp"

#include <utility>

#include "engine/algorithms/eax/crossover_report.hpp"
#include "engine/algorithms/lk/chain_report.hpp"
#include "engine/probes/offspring.hpp"

namespace heuriscope::ui {

bool suitsScene(ViewTab view, const Scene& scene) {
    if (scene.problem.as<RoutingProblem>() == nullptr) return view == ViewTab::overview;
    if (view == ViewTab::searches) return scene.hasSearchCosts;
    return view != ViewTab::moves || scene.offers(probeType<MoveReport>()) ||
           scene.offers(probeType<ChainReport>()) || scene.offers(probeType<CrossoverReport>()) ||
           scene.offers(probeType<Offspring>());
}

ViewTab WatchLayout::viewFor(const Scene* scene) const {
    return scene == nullptr || suitsScene(view_, *scene) ? view_ : ViewTab::overview;
}

void WatchLayout::setView(ViewTab view) {
    if (std::exchange(view_, view) == view) return;
    enlarged_.clear();
    Q_EMIT viewChanged();
}

void WatchLayout::setOpen(const QString& panel, bool open) {
    choices_[panel] = open;
    if (open != (panel == enlarged_) && panel != kSettingsPanel) enlarged_.clear();
    Q_EMIT panelsChanged();
}

void WatchLayout::resetPanels() {
    choices_.clear();
    enlarged_.clear();
    Q_EMIT panelsChanged();
}

void WatchLayout::enlarge(const QString& panel) {
    if (std::exchange(enlarged_, panel) != panel) Q_EMIT panelsChanged();
}

void WatchLayout::setPresenting(bool presenting) {
    if (std::exchange(isPresenting_, presenting) != presenting) Q_EMIT presentingChanged(presenting);
}

}  // namespace heuriscope::ui
