#include "ui/narration/sentence_label.hpp"

#include "ui/narration/sentence.hpp"

namespace heuriscope::ui {

SentenceLabel::SentenceLabel(const Workspace& workspace, int lines)
    : FittedLabel("sentence", lines), workspace_(workspace) {
    later_.setSingleShot(true);
    later_.setInterval(400);
    connect(&later_, &QTimer::timeout, this, &SentenceLabel::say);
    connect(&workspace.timeline, &Timeline::frameChanged, this, &SentenceLabel::follow);
    connect(&workspace.controller, &RunController::stateChanged, this, &SentenceLabel::say);
    connect(&workspace.layout, &WatchLayout::viewChanged, this, &SentenceLabel::say);
    say();
}

void SentenceLabel::follow() {
    const auto& [scene, run, latest] = workspace_.timeline.frame();
    const bool moves = run && !run->stopReason && scene == begun_.lock() &&
                       (latest ? workspace_.timeline.isPlaying() : !workspace_.controller.isHeld());
    if (!moves) return say();
    if (!later_.isActive()) later_.start();
}

void SentenceLabel::say() {
    const Frame& frame = workspace_.timeline.frame();
    begun_ = frame.snapshot && frame.snapshot->iterations > 0 ? frame.scene : nullptr;
    setText(frame.scene && workspace_.layout.viewFor(frame.scene.get()) == ViewTab::pair
                ? "The same cities are solved twice: for the shortest route on the left, and for the least "
                  "total waiting on the right."
                : sentenceFor(frame));
}

}  // namespace heuriscope::ui
