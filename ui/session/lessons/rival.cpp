#include "ui/session/lessons/rival.hpp"

#include <algorithm>

#include "ui/session/lessons/findings.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {

std::shared_ptr<const Scene> startTitledRun(Workspace& workspace, const RunSpec& spec,
                                            const std::shared_ptr<const LoadedInstance>& loaded,
                                            const QString& title, bool paused) {
    const auto before = workspace.controller.frame().scene;
    const QString path = workspace.runs.newPath();
    workspace.runs.setTitleOfNew(path, title);
    workspace.setup.setLoaded(loaded);
    workspace.setup.setSpec(spec);
    workspace.launcher.recordNextTo(path);
    workspace.launcher.start(paused, spec.start, spec.edits);
    workspace.launcher.recordNextTo({});
    const auto& scene = workspace.controller.frame().scene;
    return scene != before ? scene : nullptr;
}

Rival::Rival(Workspace& workspace, HandTour& hand) : workspace_(workspace), hand_(hand) {
    connect(&workspace.controller, &RunController::frameChanged, this, [this](const Frame& frame) {
        if (frame.scene != frame_.scene) return;
        frame_ = frame;
        Q_EMIT changed();
    });
    connect(&hand, &HandTour::begun, this, [this] {
        if (frame_.scene && frame_.scene == workspace_.controller.frame().scene) workspace_.controller.stop();
        frame_ = {};
        path_.clear();
        Q_EMIT changed();
    });
}

void Rival::start(const Algorithm& algorithm, const Tour& first) {
    constexpr double kSeconds = 1;
    RunSpec spec = hand_.spec();
    spec.algorithm = algorithm.name;
    spec.devices = "cpu";
    spec.stop.seconds = kSeconds;
    spec.start = first;
    const QString title = toQString(algorithm.name) + (first.empty() ? ", racing you" : ", from your tour");
    frame_ = {startTitledRun(workspace_, spec, hand_.scene()->loaded, title, false), nullptr};
    path_ = frame_.scene ? workspace_.controller.path() : QString();
    if (frame_.scene && !algorithm.endsByItself) workspace_.pacing.easeIn();
    Q_EMIT changed();
}

QString Rival::verdict() const {
    const auto& [scene, run, latest] = frame_;
    if (!run || (scene->algorithm->family == Family::construction && !run->stopReason)) return {};
    const Frame yours = hand_.frame();
    if (!yours.snapshot) return "Finish your tour to see who leads.";
    const double own = costOf(*yours.snapshot);
    const double other = costOf(*run);
    const QString margin =
        costText(*scene, std::abs(own - other)) +
        QString(" (%1%)").arg(100 * std::abs(own - other) / std::max(own, other), 0, 'f', 1);
    const bool isOver = run->stopReason.has_value();
    if (own < other) return (isOver ? "You win by " : "You lead by ") + margin + ".";
    QString text = own > other ? (isOver ? "The machine wins by " : "The machine leads by ") + margin + "."
                               : (isOver ? "A draw." : "You are level.");
    const auto& curve = run->curve.points();
    const auto level =
        std::ranges::find_if(curve, [own](const CurvePoint& point) { return point.best <= own; });
    if (level != curve.end() && scene->start.empty())
        text += QString(" It matched your best in %1; you took %2.")
                    .arg(formatSeconds(run->setupSeconds + level->seconds),
                         formatSeconds(yours.snapshot->seconds));
    return text;
}

}  // namespace heuriscope::ui
