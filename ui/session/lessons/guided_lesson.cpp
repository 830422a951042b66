#include "ui/session/lessons/guided_lesson.hpp"

#include <algorithm>

#include "engine/algorithms/eax/crossover_report.hpp"
#include "engine/algorithms/lk/chain_report.hpp"
#include "engine/probes/offspring.hpp"
#include "engine/probes/traces.hpp"

namespace heuriscope::ui {
namespace {

/// The step that `STEP.cost` refers to, or else `own`.
int stepReferredTo(const GuidedLesson& lesson, const std::string& name, int own) {
    const auto dot = name.find('.');
    if (dot == std::string::npos) return own;
    return static_cast<int>(std::ranges::find(lesson.steps, name.substr(0, dot), &LessonStep::name) -
                            lesson.steps.begin());
}

bool varies(const Study& study, const std::string& setting) {
    return std::ranges::any_of(study.factors, [&](const Factor& factor) {
        return std::ranges::any_of(factor.levels,
                                   [&](const Level& level) { return level.settings.has(setting); });
    });
}

}  // namespace

FindingOf LessonRecord::finder(int step) const {
    return [this, step](const std::string& name) -> const Finding* {
        const Findings& findings = results.at(stepReferredTo(*lesson, name, step)).findings;
        const auto found = findings.find(name.substr(name.find('.') + 1));
        return found != findings.end() ? &found->second : nullptr;
    };
}

bool LessonRecord::isRight(int step, int choice) const {
    const auto& [passage, isAnswer] = lesson->steps[step].choices[choice];
    return isAnswer && passage.condition.holds(finder(step)).value_or(false);
}

QStringList LessonRecord::answers(int step) const {
    QStringList texts;
    for (int at = 0; const LessonChoice& choice : lesson->steps[step].choices) {
        if (isRight(step, at++)) texts << choice.passage.text;
    }
    return texts;
}

QStringList LessonRecord::failedChecks(int step) const {
    QStringList failed;
    for (const Condition& check : lesson->steps[step].checks) {
        if (!check.holds(finder(step)).value_or(true)) failed << check.text();
    }
    return failed;
}

std::vector<int> LessonRecord::awaited(int step) const {
    std::set<int> needed(lesson->steps[step].against.begin(), lesson->steps[step].against.end());
    for (const Passage& passage : lesson->steps[step].explanation) {
        for (const std::string& name : passage.names()) needed.insert(stepReferredTo(*lesson, name, step));
    }
    std::erase_if(needed, [&](int other) { return other == step || results[other].isDone; });
    return {needed.begin(), needed.end()};
}

bool suits(LessonView view, const Scene& scene) {
    const bool isRoute = scene.problem.as<RoutingProblem>() != nullptr;
    switch (view) {
        case LessonView::tour:
        case LessonView::pair:
        case LessonView::difference: return isRoute;
        case LessonView::landscape: return scene.problem.as<FunctionProblem>() != nullptr;
        case LessonView::traces: return scene.offers(probeType<Traces>());
        case LessonView::diversity:
        case LessonView::genes: return scene.hasPopulation;
        case LessonView::waiting: return scene.isLatency();
        case LessonView::moves:
            return isRoute &&
                   (scene.offers(probeType<MoveReport>()) || scene.offers(probeType<ChainReport>()) ||
                    scene.offers(probeType<CrossoverReport>()) || scene.offers(probeType<Offspring>()));
        default: return true;
    }
}

std::vector<LessonView> viewsFor(const Study& study, const Scene& scene) {
    using enum LessonView;
    if (varies(study, "objective") && suits(pair, scene)) return {pair};
    std::vector<LessonView> views{tour, landscape, convergence, diversity};
    if (varies(study, "select") && suits(moves, scene)) views = {moves, convergence};
    if (study.kind == StudyKind::speedup) views = {tour, landscape, devices, convergence};
    if (varies(study, "devices") || varies(study, "placement"))
        views = {devices, tour, landscape, convergence};
    std::erase_if(views, [&scene](LessonView view) { return !suits(view, scene); });
    return views;
}

}  // namespace heuriscope::ui
