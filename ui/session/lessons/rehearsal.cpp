#include "ui/session/lessons/rehearsal.hpp"

#include "engine/run/run.hpp"
#include "ui/session/study_list.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

Frame observedFrame(Run& run, const std::shared_ptr<const Scene>& scene) {
    for (const ProbeType* type : scene->algorithm->probes) run.observe(type->name);
    return {scene, std::make_shared<const Snapshot>(run.snapshot())};
}

/// The first frame and the last.
std::pair<Frame, Frame> runToEnd(const RunSpec& spec, const std::shared_ptr<const Scene>& scene) {
    constexpr double kMostSeconds = 20;
    Run run(spec, scene->problem);
    ProbeNames names;
    for (const ProbeType* type : scene->algorithm->probes) names.insert(type->name);
    run.watch(names);
    const Frame first = observedFrame(run, scene);
    while (!run.ended()) {
        run.advance();
        if (!run.ended() && run.seconds() > kMostSeconds) run.stop(StopReason::time);
    }
    return {first, observedFrame(run, scene)};
}

}  // namespace

Rehearsal rehearse(const LessonRecord& taken) {
    const auto& steps = taken.lesson->steps;
    Rehearsal made{{taken.lesson, std::vector<StepResult>(steps.size())}, std::vector<Frame>(steps.size())};
    for (std::size_t place = 0; place < steps.size(); ++place) {
        const LessonStep& step = steps[place];
        StepResult& result = made.record.results[place];
        RunSpec spec = step.spec;
        if (step.start) {
            const auto& from =
                (made.record.results[*step.start].isDone ? made.record : taken).results[*step.start];
            if (!from.isDone) continue;
            spec.start = from.frame.snapshot->best.tour;
        }
        if (step.kind == LessonStep::Kind::search) {
            std::tie(made.starts[place], result.frame) = runToEnd(spec, makeScene(spec, step.scene->loaded));
            result.findings = findingsOf(result.frame);
        } else if (step.kind == LessonStep::Kind::study) {
            const QString shipped = shippedResults(toQString(step.study));
            if (!taken.results[place].isDone && shipped.isEmpty()) continue;
            result.study = taken.results[place].isDone ? taken.results[place].study : readProgress(shipped);
            result.findings = findingsOf(*result.study);
        } else if (step.kind == LessonStep::Kind::hand) {
            made.starts[place] = {makeScene(spec, step.scene->loaded), nullptr};
            continue;
        }
        result.isDone = true;
    }
    return made;
}

}  // namespace heuriscope::ui
