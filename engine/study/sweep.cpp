#include <fmt/core.h>

#include <algorithm>

#include "engine/algorithms/registry.hpp"
#include "engine/study/procedure.hpp"
#include "engine/study/ranking.hpp"
#include "engine/study/summaries.hpp"
#include "engine/study/sweep_plan.hpp"

namespace heuriscope {
namespace {

Factor factorOrNone(const Study& study, std::size_t index) {
    return index < study.factors.size() ? study.factors[index] : Factor{{}, {Level{}}};
}

Table summaryOf(const SweepPlan& plan, const Outcomes& outcomes) {
    const auto someLack = [&outcomes](Measure measure) {
        return std::ranges::any_of(outcomes, [measure](const auto& entry) {
            return entry.second.ran() && !std::isfinite(valueOf(entry.second, measure));
        });
    };
    Table table{"summary", "Results", {"instance", "set-up", "runs"}};
    std::map<Measure, bool> counted;
    for (const Measure measure : plan.study.measures) {
        const std::string name(nameIn(kMeasureNames, measure));
        counted[measure] = someLack(measure);
        if (counted[measure]) table.columns.push_back("no value of " + name);
        table.columns.insert(table.columns.end(), {"median " + name, "mean " + name});
    }
    table.columns.emplace_back("hardware");
    for (int instance = 0; instance < std::ssize(plan.instances); ++instance) {
        for (int setUp = 0; setUp < plan.setUps(); ++setUp) {
            std::vector<const Outcome*> runs;
            for (const std::string& key : plan.keysOf(instance, setUp)) {
                if (const Outcome* outcome = findRun(outcomes, key)) runs.push_back(outcome);
            }
            if (runs.empty()) continue;
            std::vector<Table::Cell> row{runs.front()->problem, plan.nameOf(setUp),
                                         static_cast<double>(runs.size())};
            for (const Measure measure : plan.study.measures) {
                const auto values = valuesOfRuns(plan.keysOf(instance, setUp), outcomes, measure);
                const auto lacking = countWithoutValue(values);
                if (counted[measure]) row.emplace_back(static_cast<double>(lacking));
                row.insert(row.end(), {figureCell(median(values)),
                                       figureCell(lacking > 0 ? NAN : meanOf(values).value)});
            }
            row.emplace_back(runs.front()->hardware);
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

/// Those that all set-ups have done. With several instances, values are shares of each one's median, or the
/// instance with the largest costs would decide every test.
std::vector<std::vector<double>> blocksOf(const SweepPlan& plan, const Outcomes& outcomes, Measure measure) {
    std::vector<std::vector<double>> blocks;
    for (int instance = 0; instance < std::ssize(plan.instances); ++instance) {
        const std::size_t first = blocks.size();
        std::vector<double> sizes;
        for (int seed = 0; seed < plan.study.seeds; ++seed) {
            std::vector<double> block;
            for (int setUp = 0; setUp < plan.setUps(); ++setUp) {
                const auto found = outcomes.find(SweepPlan::keyOf(instance, setUp, seed));
                if (found == outcomes.end()) break;
                // Time spent without reaching the target is not time to the target.
                const bool missed =
                    plan.study.spec.stop.target && measure != Measure::cost && !found->second.reachedTarget;
                block.push_back(missed ? NAN : valueOf(found->second, measure));
                if (std::isnormal(block.back())) sizes.push_back(std::abs(block.back()));
            }
            if (std::ssize(block) == plan.setUps()) blocks.push_back(std::move(block));
        }
        const double scale = sizes.empty() || plan.instances.size() == 1 ? 1 : median(sizes);
        for (std::vector<double>& block : std::span(blocks).subspan(first)) {
            for (double& value : block) value /= scale;
        }
    }
    return blocks;
}

}  // namespace

SweepPlan::SweepPlan(const Study& swept)
    : study(swept),
      instances(swept.allInstances()),
      across(factorOrNone(swept, 0)),
      down(factorOrNone(swept, 1)) {}

std::string SweepPlan::nameOf(int setUp) const {
    const auto named = [](const Factor& factor, int level) {
        const std::string& label = factor.levels[level].label;
        return parseReal(label) ? factor.name + " " + label : label;
    };
    if (study.factors.empty()) return study.spec.algorithm;
    return named(across, columnOf(setUp)) +
           (study.factors.size() > 1 ? ", " + named(down, rowOf(setUp)) : "");
}

RunSpec SweepPlan::specOf(int instance, int setUp) const {
    return study.specWith(instances[instance], {across.levels[columnOf(setUp)], down.levels[rowOf(setUp)]});
}

std::string SweepPlan::keyOf(int instance, int setUp, int seed) {
    return fmt::format("instance {}, set-up {}, run {}", instance + 1, setUp + 1, seed + 1);
}

std::vector<std::string> SweepPlan::keysOf(int instance, int setUp) const {
    std::vector<std::string> keys(study.seeds);
    for (int seed = 0; seed < study.seeds; ++seed) keys[seed] = keyOf(instance, setUp, seed);
    return keys;
}

bool costsCompare(const SweepPlan& plan, int instance) {
    const RunSpec first = plan.specOf(instance, 0);
    for (int setUp = 1; setUp < plan.setUps(); ++setUp) {
        const RunSpec other = plan.specOf(instance, setUp);
        if (other.instance != first.instance || other.objective != first.objective) return false;
    }
    return true;
}

/// Seed by seed, so that all plots fill evenly and a drift in the machine's speed hits all alike.
std::vector<Trial> sweepTrials(const Study& study) {
    const SweepPlan plan(study);
    std::vector<Trial> trials;
    for (int seed = 0; seed < study.seeds; ++seed) {
        for (int instance = 0; instance < std::ssize(plan.instances); ++instance) {
            for (int setUp = 0; setUp < plan.setUps(); ++setUp) {
                RunSpec spec = plan.specOf(instance, setUp);
                spec.seed += seed;
                trials.push_back(
                    {SweepPlan::keyOf(instance, setUp, seed), spec, !mayShareDevice(study, spec)});
            }
        }
    }
    return trials;
}

std::vector<std::string> mislabelledRuns(const Study& study, const Outcomes& outcomes) {
    if (study.kind != StudyKind::sweep) return {};
    Study bare = study;
    bare.spec.parameters = {};
    const SweepPlan plan(bare);
    const ParameterValues defaults = findAlgorithm(study.spec.algorithm).complete({});
    const auto textOf = [](const ParameterValues& values, const std::string& name) {
        return values.all().contains(name) ? toText(values.all().at(name)) : "";
    };
    std::vector<std::string> keys;
    for (int instance = 0; instance < std::ssize(plan.instances); ++instance) {
        for (int setUp = 0; setUp < plan.setUps(); ++setUp) {
            const RunSpec named = plan.specOf(instance, setUp);
            if (named.algorithm == study.spec.algorithm) continue;
            for (const std::string& key : plan.keysOf(instance, setUp)) {
                const Outcome* run = findRun(outcomes, key);
                // Only a value equal to the first algorithm's default was ever dropped.
                const auto wasDropped = [&](const auto& entry) {
                    const std::string value = toText(entry.second);
                    return value != "auto" && value == textOf(defaults, entry.first) &&
                           value != textOf(run->spec.parameters, entry.first);
                };
                if (run != nullptr && std::ranges::any_of(named.parameters.all(), wasDropped))
                    keys.push_back(key);
            }
        }
    }
    return keys;
}

Report sweepReport(const Study& study, const Outcomes& outcomes) {
    const SweepPlan plan(study);
    Report report{.tables = {summaryOf(plan, outcomes)},
                  .shareDone = static_cast<double>(outcomes.size()) /
                               static_cast<double>(plan.instances.size() * plan.setUps() * study.seeds)};
    for (int instance = 0; instance < std::ssize(plan.instances); ++instance)
        std::ranges::move(sweepCharts(plan, instance, outcomes), std::back_inserter(report.charts));
    std::vector<std::string> names(plan.setUps());
    for (int setUp = 0; setUp < plan.setUps(); ++setUp) names[setUp] = plan.nameOf(setUp);
    for (const Measure measure : study.measures) {
        const auto blocks = blocksOf(plan, outcomes, measure);
        if (blocks.empty() || plan.setUps() < 2) continue;
        if (measure == Measure::cost && !costsCompare(plan, 0)) {
            report.conclusions.emplace_back(
                "The set-ups solve different problems, so no test ranks their costs.");
            continue;
        }
        const std::string name(nameIn(kMeasureNames, measure));
        if (std::ranges::none_of(blocks, [](const auto& block) {
                return std::ranges::any_of(block, [](double value) { return std::isfinite(value); });
            })) {
            report.conclusions.push_back("By " + name + ", no run has a result to rank.");
            continue;
        }
        const BlockRanking ranking(blocks);
        Table& tests = report.tables.emplace_back(ranking.table(names));
        tests.id += "-" + name;
        tests.title += ", by " + name;
        report.conclusions.push_back(ranking.conclusion(names, name));
    }
    return report;
}

}  // namespace heuriscope
