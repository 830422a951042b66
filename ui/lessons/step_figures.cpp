#include "ui/lessons/step_figures.hpp"

#include <algorithm>

#include "ui/compare/comparison_view.hpp"
#include "ui/compare/difference_view.hpp"
#include "ui/theme/theme.hpp"
#include "ui/watch/moves/chain_view.hpp"
#include "ui/watch/moves/crossover_view.hpp"
#include "ui/watch/moves/move_view.hpp"
#include "ui/watch/moves/offspring_view.hpp"
#include "ui/watch/populations/diversity_view.hpp"
#include "ui/watch/populations/gene_view.hpp"
#include "ui/watch/populations/landscape_view.hpp"
#include "ui/watch/progress/convergence_view.hpp"
#include "ui/watch/progress/device_view.hpp"
#include "ui/watch/progress/trace_view.hpp"
#include "ui/watch/routes/pair_view.hpp"
#include "ui/watch/routes/tour_view.hpp"
#include "ui/watch/routes/waiting_view.hpp"

namespace heuriscope::ui {
namespace {

std::unique_ptr<Figure> makeMovesFigure(const Scene& scene) {
    if (scene.offers(probeType<ChainReport>())) return std::make_unique<ChainView>();
    if (scene.offers(probeType<CrossoverReport>())) return std::make_unique<CrossoverView>();
    if (scene.offers(probeType<Offspring>())) return std::make_unique<OffspringView>();
    return std::make_unique<MoveView>();
}

template <class View>
std::unique_ptr<Figure> makeCostFigure(const LessonStep& step) {
    auto view = std::make_unique<View>();
    const auto* function = step.scene->problem.as<FunctionProblem>();
    view->setAxes(step.abscissa,
                  function != nullptr && function->leastValue() ? Ordinate::logGap : Ordinate::cost);
    return view;
}

/// Those that it is shown against, and then its own.
std::vector<ListedRun> runsOfStep(const LessonRecord& record, int place) {
    std::vector<int> steps = record.lesson->steps[place].against;
    steps.push_back(place);
    std::vector<ListedRun> runs;
    for (const int step : steps) {
        const StepResult& result = record.results[step];
        if (!result.frame.snapshot || (step != place && !result.isDone)) continue;
        runs.push_back({.path = QString::number(step),
                        .title = record.lesson->steps[step].label,
                        .colour = colourOfStep(*record.lesson, step),
                        .frame = result.frame});
    }
    return runs;
}

Chart amdahlChart() {
    constexpr int kMostProcessors = 1024;
    Chart chart{"amdahl",
                "Amdahl's law",
                "Speedup = 1 / (s + (1 − s) / p), for p processors and a serial share s.",
                Chart::Kind::lines,
                {"Processors", true},
                {"Speedup (times)", true}};
    for (const int percent : {0, 1, 5, 10, 25}) {
        Chart::Series series{percent == 0 ? "Ideal" : std::to_string(percent) + "% serial", {}, percent == 0};
        const double serial = percent / 100.0;
        for (int count = 1; count <= kMostProcessors; count *= 2)
            series.points.push_back({static_cast<double>(count), 1 / (serial + (1 - serial) / count)});
        chart.series.push_back(std::move(series));
    }
    return chart;
}

}  // namespace

std::unique_ptr<Figure> makeStepFigure(LessonView view, const LessonStep& step) {
    switch (view) {
        case LessonView::landscape: return std::make_unique<LandscapeView>();
        case LessonView::convergence: return makeCostFigure<ConvergenceView>(step);
        case LessonView::comparison: return makeCostFigure<ComparisonView>(step);
        case LessonView::traces: return std::make_unique<TraceView>();
        case LessonView::genes: return std::make_unique<GeneView>();
        case LessonView::waiting: return std::make_unique<WaitingView>();
        case LessonView::moves: return makeMovesFigure(*step.scene);
        case LessonView::devices: return std::make_unique<DeviceView>();
        case LessonView::pair: return std::make_unique<PairView>();
        case LessonView::difference: return std::make_unique<DifferenceView>();
        case LessonView::diversity: {
            auto diversity = std::make_unique<DiversityView>();
            diversity->setAbscissa(step.abscissa);
            return diversity;
        }
        default: return std::make_unique<TourView>("tour", "The tour");
    }
}

void showStepOn(Figure& figure, const LessonRecord& record, int place) {
    const LessonStep& step = record.lesson->steps[place];
    const Frame& own = record.results[place].frame;
    std::vector<ListedRun> runs = runsOfStep(record, place);
    if (auto* comparison = dynamic_cast<ComparisonView*>(&figure))
        return comparison->setRuns(std::move(runs), 0);
    if (auto* difference = dynamic_cast<DifferenceView*>(&figure)) {
        if (runs.size() > 2) runs = {runs.front(), runs.back()};
        return difference->setRuns(std::move(runs));
    }
    if (auto* pair = dynamic_cast<PairView*>(&figure); pair != nullptr && !step.against.empty())
        pair->setCompanion(record.results[step.against.front()].frame);
    if (step.kind == LessonStep::Kind::text && !runs.empty()) return figure.setFrame(runs.front().frame);
    figure.setFrame(own.scene ? own : Frame{step.scene, nullptr});
}

bool hasChart(const LessonStep& step) {
    return step.kind == LessonStep::Kind::study || std::ranges::count(step.views, LessonView::amdahl) > 0;
}

std::optional<Chart> chartOf(const LessonStep& step, const StepResult& result) {
    if (step.kind != LessonStep::Kind::study)
        return result.isDone ? std::optional(amdahlChart()) : std::nullopt;
    if (!result.study) return std::nullopt;
    for (const Chart& chart : result.study->report.charts) {
        if (step.figure.empty() || chart.id == step.figure) return chart;
    }
    return std::nullopt;
}

QColor colourOfStep(const GuidedLesson& lesson, int place) {
    return runColour(static_cast<int>(
        std::ranges::count_if(std::span(lesson.steps).first(place),
                              [](const LessonStep& step) { return step.kind != LessonStep::Kind::text; })));
}

}  // namespace heuriscope::ui
