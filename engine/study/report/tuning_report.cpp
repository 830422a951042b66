#include <fmt/core.h>

#include <algorithm>

#include "engine/study/design/tuning_race.hpp"
#include "engine/study/report/study_report.hpp"
#include "engine/study/report/summaries.hpp"
#include "engine/study/statistics/ranking.hpp"

namespace heuriscope {
namespace {

Chart checkChart(const Study& study, const TuningRace& race, const Outcomes& outcomes) {
    const Measure measure = study.measures.front();
    Chart chart{"check",
                "The winner against the defaults",
                "On fresh seeds" +
                    std::string(study.instances.size() > 1 ? ", with all instances together. " : ". ") +
                    hardwareNote(outcomes),
                Chart::Kind::boxes,
                {"Set-up"},
                {titleOf(measure, study.spec)},
                {{}}};
    for (const int candidate : {0, race.winner}) {
        std::vector<std::string> keys(study.seeds);
        for (int seed = 0; seed < study.seeds; ++seed)
            keys[seed] = TuningRace::keyOf(candidate, TuningRace::kMostBlocks + seed);
        const Chart::Point box =
            boxOf(static_cast<double>(chart.x.categories.size()), keys, outcomes, measure);
        chart.x.categories.push_back(race.candidate(candidate).label +
                                     noValueNote(valuesOfRuns(keys, outcomes, measure)));
        if (race.raced && !std::isnan(box.y)) chart.series.front().points.push_back(box);
    }
    suitScale(chart);
    return chart;
}

void conclude(const Study& study, const TuningRace& race, Report& report) {
    const std::string opening = fmt::format("Of {} candidates, {} won the race", race.candidates(),
                                            race.candidate(race.winner).label);
    if (!race.foundValue) {
        report.conclusions = {"No run of the race has a value, so nothing was tuned."};
        return;
    }
    if (race.winner == 0) {
        report.conclusions = {opening + ". Keep them, or tune for longer."};
        return;
    }
    const BlockRanking check(race.valuesOf({0, race.winner}, TuningRace::kMostBlocks, study.seeds));
    const TestResult& test = check.against[1 - check.best];
    const bool confirmed = check.best == 1 && test.p < kSignificance && test.effect > 0;
    report.conclusions = {
        fmt::format("{}. On {} fresh seeds it {} the defaults (Wilcoxon p = {:.2g}, r = {:.2f}).", opening,
                    study.seeds, confirmed ? "beats" : "does not clearly beat", test.p,
                    check.best == 1 ? test.effect : 0 - test.effect)};
    if (!confirmed) return;
    report.winner = study.specWith(study.spec.instance, {race.candidate(race.winner)}).parameters;
}

}  // namespace

Report tuningReport(const Study& study, const Outcomes& outcomes) {
    constexpr double kNearlyDone = 0.99;
    const TuningRace race(study, outcomes);
    Chart field{"race",
                "The race",
                "Candidates drop out once Friedman's and Wilcoxon's tests put them behind the leader. " +
                    hardwareNote(outcomes),
                Chart::Kind::steps,
                {"Runs of each candidate"},
                {"Candidates still racing"},
                {{}}};
    if (!race.alive.empty())
        field.series.front().points.push_back({0, static_cast<double>(race.candidates())});
    for (double block = 1; const int count : race.aliveAfter)
        field.series.front().points.push_back({block++, static_cast<double>(count)});

    Table table{"candidates",
                "The candidates",
                {"candidate", "runs", "median " + std::string(nameIn(kMeasureNames, study.measures.front())),
                 "standing"}};
    for (int candidate = 0; candidate < race.candidates() && !race.alive.empty(); ++candidate) {
        std::vector<std::string> keys;
        while (std::ssize(keys) < TuningRace::kMostBlocks &&
               outcomes.contains(TuningRace::keyOf(candidate, static_cast<int>(keys.size()))))
            keys.push_back(TuningRace::keyOf(candidate, static_cast<int>(keys.size())));
        const char* standing =
            candidate == race.winner
                ? "first"
                : (std::ranges::count(race.alive, candidate) > 0 ? "not behind" : "dropped");
        const auto values = valuesOfRuns(keys, outcomes, study.measures.front());
        table.rows.push_back({race.candidate(candidate).label, static_cast<double>(keys.size()),
                              figureCell(median(values)), standing + noValueNote(values)});
    }
    Report report{.charts = {field},
                  .tables = {table},
                  .shareDone = race.over ? 1 : std::min(race.spent / study.budget, kNearlyDone)};
    if (race.raced && race.winner > 0)
        report.charts.insert(report.charts.begin(), checkChart(study, race, outcomes));
    if (race.over) conclude(study, race, report);
    return report;
}

}  // namespace heuriscope
