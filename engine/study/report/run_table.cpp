#include "engine/study/report/run_table.hpp"

#include <algorithm>

#include "engine/run/state/spec_text.hpp"
#include "engine/study/design/sweep_plan.hpp"

namespace heuriscope {
namespace {

Table::Cell cellOfLabel(const std::string& label) {
    Table::Cell cell(label);
    cell.isNumber = parseReal(label).has_value();
    return cell;
}

/// Outside sweeps, runs need not be at a factor's levels.
std::string settingIn(const RunSpec& spec, const std::string& name) {
    const auto count = [](const std::optional<std::int64_t>& limit) {
        return limit ? std::to_string(*limit) : "";
    };
    if (name == "instance") return spec.instance;
    if (name == "depot") return spec.depot;
    if (name == "end") return spec.end;
    if (name == "algorithm") return spec.algorithm;
    if (name == "devices") return spec.devices;
    if (name == "iterations") return count(spec.stop.iterations);
    if (name == "evaluations") return count(spec.stop.evaluations);
    if (name == "objective")
        return spec.objective ? std::string(nameIn(kObjectiveNames, *spec.objective)) : "";
    if (name == "dimension" && namesFunction(spec.instance))
        return std::to_string(FunctionName::parse(spec.instance).dimension);
    return spec.parameters.has(name) ? spec.parameters.text(name) : "";
}

/// The rows and `specs` are in the order of the outcomes.
void addFactors(Table& table, const Study& study, const Outcomes& outcomes,
                const std::vector<RunSpec>& specs) {
    const SweepPlan plan(study);
    std::map<std::string, int> setUps;
    for (int instance = 0; study.kind == StudyKind::sweep && instance < std::ssize(plan.instances);
         ++instance) {
        for (int setUp = 0; setUp < plan.setUps(); ++setUp) {
            for (const std::string& key : plan.keysOf(instance, setUp)) setUps[key] = setUp;
        }
    }
    for (const Factor& factor : study.factors) {
        const auto isPlain = [](const Level& level) {
            return level.label == level.settings.text("algorithm");
        };
        if (factor.name == "algorithm" && std::ranges::all_of(factor.levels, isPlain)) continue;
        std::string heading = factor.name;
        while (std::ranges::count(table.columns, heading) > 0) heading.insert(0, "factor_");
        table.columns.push_back(heading);
        for (std::size_t row = 0; const auto& [key, run] : outcomes) {
            const auto setUp = setUps.find(key);
            const bool isFirst = &factor == &study.factors.front();
            table.rows[row].push_back(cellOfLabel(
                setUp == setUps.end()
                    ? settingIn(specs[row], factor.name)
                    : factor.levels[isFirst ? plan.columnOf(setUp->second) : plan.rowOf(setUp->second)]
                          .label));
            ++row;
        }
    }
}

}  // namespace

Table runTable(const Study& study, const Outcomes& outcomes,
               const std::function<std::string(const std::string&)>& rename) {
    constexpr int kDigits = 15;
    Table table{
        "runs",
        "All runs",
        {"trial", "problem", "cost", "iterations", "evaluations", "seconds", "setup_seconds", "hardware",
         "refusal", "spec", "seed", "algorithm", "gap", "best_known", "length", "latency"}};
    std::vector<RunSpec> specs;
    for (const auto& [key, run] : outcomes) {
        RunSpec& spec = specs.emplace_back(withoutDataText(run.spec));
        spec.instance = rename(spec.instance);
        table.rows.push_back({key,
                              run.problem,
                              {run.cost, kDigits},
                              static_cast<double>(run.iterations),
                              static_cast<double>(run.evaluations),
                              {run.seconds, 6},
                              run.setupSeconds,
                              run.hardware,
                              run.refusal,
                              specText(spec),
                              cellOfLabel(std::to_string(spec.seed)),
                              spec.algorithm,
                              {valueOf(run, Measure::gap), kDigits},
                              {run.bestKnown, kDigits},
                              {run.length, kDigits},
                              {run.latency, kDigits}});
    }
    addFactors(table, study, outcomes, specs);
    if (std::ranges::any_of(outcomes, [](const auto& entry) { return entry.second.violation > 0; })) {
        table.columns.emplace_back("violation");
        for (std::size_t row = 0; const auto& [key, run] : outcomes)
            table.rows[row++].emplace_back(run.violation, kDigits);
    }
    return table;
}

}  // namespace heuriscope
