#include "engine/study/procedure.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/study/speedup_plan.hpp"
#include "engine/study/summaries.hpp"

namespace heuriscope {

std::vector<Trial> trialsOf(const Study& study, const Outcomes& outcomes) {
    if (study.kind == StudyKind::speedup) return speedupTrials(study, outcomes);
    return study.kind == StudyKind::sweep ? sweepTrials(study) : tuningTrials(study, outcomes);
}

Report reportOn(const Study& study, const Outcomes& outcomes) {
    Report report = study.kind == StudyKind::speedup
                        ? speedupReport(study, outcomes)
                        : (study.kind == StudyKind::sweep ? sweepReport : tuningReport)(study, outcomes);
    std::erase_if(report.charts, [](const Chart& chart) {
        return std::ranges::all_of(chart.series, [](const Chart::Series& series) {
            return series.isGuide || series.points.empty();
        });
    });
    std::erase_if(report.tables, [](const Table& table) { return table.rows.empty(); });
    if (study.paper) report.tables.push_back(*study.paper);
    for (const Measure measure : study.measures) {
        const auto lacking = std::ranges::count_if(outcomes, [measure](const auto& entry) {
            return entry.second.ran() && !std::isfinite(valueOf(entry.second, measure));
        });
        if (lacking > 0 && study.kind != StudyKind::speedup)
            report.conclusions.push_back(
                fmt::format("{} of {} runs ended with no value of {}. They count as worse than any value, in "
                            "ranks and in medians.",
                            lacking, outcomes.size(), nameIn(kMeasureNames, measure)));
    }
    if (const auto wrong = mislabelledRuns(study, outcomes); !wrong.empty())
        report.conclusions.insert(report.conclusions.begin(),
                                  fmt::format("{} runs were made without a value that their set-up names; "
                                              "running the study again replaces them.",
                                              wrong.size()));
    const auto refused = [](const auto& entry) { return !entry.second.ran(); };
    if (const auto first = std::ranges::find_if(outcomes, refused); first != outcomes.end())
        report.conclusions.push_back(std::to_string(std::ranges::count_if(outcomes, refused)) +
                                     " runs were refused, one because " + first->second.refusal + ".");
    return report;
}

double estimateSeconds(const Study& study, double secondsPerIteration) {
    if (study.kind == StudyKind::tuning) return study.budget;
    const StopRules stop = withDefaultStop(study.spec, 1).stop;
    const double each = std::min(stop.seconds.value_or(HUGE_VAL),
                                 static_cast<double>(stop.iterations.value_or(1000)) *
                                     (stop.iterations || !stop.seconds ? secondsPerIteration : HUGE_VAL));
    if (study.kind == StudyKind::speedup) return each * SpeedupPlan(study).runsOfOneCore();
    double runs = static_cast<double>(study.allInstances().size()) * study.seeds;
    for (const Factor& factor : study.factors) runs *= static_cast<double>(factor.levels.size());
    return each * runs;
}

}  // namespace heuriscope
