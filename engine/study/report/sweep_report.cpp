#include <algorithm>

#include "engine/study/report/study_report.hpp"
#include "engine/study/report/summaries.hpp"
#include "engine/study/statistics/ranking.hpp"

namespace heuriscope {
namespace {

Table summaryOf(const SweepPlan& plan, const Outcomes& outcomes) {
    Table table{"summary", "Results", {"instance", "set-up", "runs"}};
    std::map<Measure, bool> counted;
    for (const Measure measure : plan.study.measures) {
        const std::string name(nameIn(kMeasureNames, measure));
        counted[measure] = countWithoutValue(outcomes, measure) > 0;
        if (counted[measure]) table.columns.push_back("no value of " + name);
        table.columns.insert(table.columns.end(), {"median " + name, "mean " + name});
    }
    table.columns.emplace_back("hardware");
    for (int instance = 0; instance < std::ssize(plan.instances); ++instance) {
        for (int setUp = 0; setUp < plan.setUps(); ++setUp) {
            const auto runs = plan.runsOf(instance, setUp, outcomes);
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
        if (measure == Measure::cost && !plan.costsCompare(0)) {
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
