// A race after Birattari's F-Race: all candidates run on one block after another, and those that are clearly
// behind drop out. The winner then meets the defaults on seeds that the race has not seen.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "engine/algorithms/registry.hpp"
#include "engine/device/random.hpp"
#include "engine/study/procedure.hpp"
#include "engine/study/ranking.hpp"
#include "engine/study/summaries.hpp"

namespace heuriscope {
namespace {

constexpr int kBlocksBeforeDropping = 5;
constexpr int kMostBlocks = 40;
constexpr int kMostCandidates = 64;

ParameterValue drawn(const Parameter& parameter, RandomStream& random) {
    if (parameter.type == Parameter::Type::choice)
        return parameter.choices[random.below(static_cast<int>(parameter.choices.size()))];
    constexpr int kSteps = 1000;
    const SliderRange range =
        parameter.slider.value_or(SliderRange{parameter.lowest, std::min(parameter.highest, 1e4)});
    return parameter.parse(valueAlong(parameter, range, random.below(kSteps + 1) / double{kSteps}));
}

/// The first changes nothing. Where the study names no parameters, those with sliders are tuned.
std::vector<Level> candidatesOf(const Study& study, int count) {
    const Algorithm& algorithm = findAlgorithm(study.spec.algorithm);
    std::vector<Factor> factors = study.factors;
    for (const Parameter& parameter : algorithm.parameters) {
        if (study.factors.empty() && parameter.slider) factors.push_back({parameter.name});
    }
    std::vector<Level> candidates{{"the defaults"}};
    for (int draw = 0; draw < 20 * count && std::ssize(candidates) < count; ++draw) {
        RandomStream random(study.spec.seed, draw, RandomStream::kSetUp);
        Level level;
        for (const Factor& factor : factors) {
            ParameterValues part =
                factor.levels.empty()
                    ? ParameterValues()
                    : factor.levels[random.below(static_cast<int>(factor.levels.size()))].settings;
            if (factor.levels.empty()) part.set(factor.name, drawn(algorithm.parameter(factor.name), random));
            for (const auto& [name, value] : part.all()) {
                level.settings.set(name, value);
                level.label += (level.label.empty() ? "" : " ") + name + "=" + toText(value);
            }
        }
        if (std::ranges::count(candidates, level.label, &Level::label) == 0)
            candidates.push_back(std::move(level));
    }
    return candidates;
}

/// The race as far as the outcomes go.
class TuningRace {
public:
    TuningRace(const Study& study, const Outcomes& outcomes)
        : study_(study),
          outcomes_(outcomes),
          instances_(study.allInstances()),
          candidates_(candidatesOf(study, 1)) {
        if (!ask({0}, 0)) return;
        const double each = std::max(outcomes.at(keyOf(0, 0)).wallSeconds(), 1e-4);
        const double forRace = study.budget - 2 * study.seeds * each;
        candidates_ =
            candidatesOf(study, static_cast<int>(std::clamp(forRace / each / (2 * kBlocksBeforeDropping), 2.0,
                                                            double{kMostCandidates})));
        alive.resize(candidates_.size());
        std::iota(alive.begin(), alive.end(), 0);
        trials.clear();
        spent = 0;
        for (int block = 0; block < kMostBlocks && alive.size() > 1; ++block) {
            if (block > 0 &&
                spent + spent / static_cast<double>(trials.size()) * static_cast<double>(alive.size()) >
                    forRace)
                break;
            if (!ask(alive, block)) return;
            dropLaggards(block + 1);
        }
        raced = true;
        over = true;
        for (int block = kMostBlocks; winner > 0 && block < kMostBlocks + study.seeds; ++block)
            over = ask({0, winner}, block) && over;
    }

    static std::string keyOf(int candidate, int block) {
        return fmt::format("candidate {}, {} {}", candidate, block < kMostBlocks ? "race" : "check",
                           1 + (block < kMostBlocks ? block : block - kMostBlocks));
    }

    [[nodiscard]] const Level& candidate(int index) const { return candidates_[index]; }
    [[nodiscard]] int candidates() const { return static_cast<int>(candidates_.size()); }

    [[nodiscard]] std::vector<std::vector<double>> valuesOf(const std::vector<int>& runners, int first,
                                                            int count) const {
        std::vector<std::vector<double>> blocks(count);
        for (int block = 0; block < count; ++block) {
            for (const int runner : runners)
                blocks[block].push_back(
                    valueOf(outcomes_.at(keyOf(runner, first + block)), study_.measures.front()));
        }
        return blocks;
    }

    std::vector<Trial> trials;
    std::vector<int> alive;
    std::vector<int> aliveAfter;  ///< How many, after each block.
    int winner = 0;
    double spent = 0;
    bool foundValue = false;
    bool raced = false;
    bool over = false;

private:
    /// Returns whether they are all done.
    bool ask(const std::vector<int>& runners, int block) {
        bool done = true;
        for (const int runner : runners) {
            RunSpec spec = study_.specWith(instances_[block % instances_.size()], {candidates_[runner]});
            spec.seed += block;
            trials.push_back({keyOf(runner, block), spec, !mayShareDevice(study_, spec)});
            const auto found = outcomes_.find(trials.back().key);
            done = done && found != outcomes_.end();
            if (found == outcomes_.end()) continue;
            spent += found->second.wallSeconds();
            foundValue = foundValue || std::isfinite(valueOf(found->second, study_.measures.front()));
        }
        return done;
    }

    void dropLaggards(int blocks) {
        // Bolder than a conclusion may be: the check guards against a lucky winner.
        constexpr double kDropBelow = 0.1;
        const BlockRanking ranking(valuesOf(alive, 0, blocks));
        winner = alive[ranking.best];
        std::vector<int> staying;
        for (std::size_t at = 0; at < alive.size(); ++at) {
            const bool behind = blocks >= kBlocksBeforeDropping && ranking.overall.p < kSignificance &&
                                ranking.against[at].p < kDropBelow && ranking.against[at].effect > 0;
            if (!behind) staying.push_back(alive[at]);
        }
        alive = std::move(staying);
        aliveAfter.push_back(static_cast<int>(alive.size()));
    }

    const Study& study_;
    const Outcomes& outcomes_;
    std::vector<std::string> instances_;
    std::vector<Level> candidates_;
};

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
    for (const int runner : {0, race.winner}) {
        std::vector<std::string> keys(study.seeds);
        for (int seed = 0; seed < study.seeds; ++seed)
            keys[seed] = TuningRace::keyOf(runner, kMostBlocks + seed);
        const Chart::Point box =
            boxOf(static_cast<double>(chart.x.categories.size()), keys, outcomes, measure);
        chart.x.categories.push_back(race.candidate(runner).label +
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
    const BlockRanking check(race.valuesOf({0, race.winner}, kMostBlocks, study.seeds));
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

std::vector<Trial> tuningTrials(const Study& study, const Outcomes& outcomes) {
    return TuningRace(study, outcomes).trials;
}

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
        while (std::ssize(keys) < kMostBlocks &&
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
