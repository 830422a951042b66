#include "engine/study/report/speedup_overlay.hpp"

#include <filesystem>

#include "engine/study/report/speedup_timings.hpp"

namespace heuriscope {

bool canOverlay(const Study& one, const Study& other) {
    if (one.kind != StudyKind::speedup || other.kind != StudyKind::speedup) return false;
    const auto work = [](const Study& study) {
        const Factor sizes = SpeedupPlan(study).sizes;
        const RunSpec spec = study.leavesAlgorithmOpen() ? study.spec : withoutDefaults(study.spec);
        return std::tuple(spec.algorithm, std::filesystem::path(study.allInstances().front()).filename(),
                          spec.objective, spec.depot, spec.end, spec.formula, spec.data, spec.parameters,
                          sizes.name, FactorScale(sizes).scale.categories);
    };
    return work(one) == work(other);
}

std::vector<Chart> overlayCharts(const std::vector<const StudyProgress*>& machines) {
    const SpeedupTimings first(machines.front()->study, machines.front()->outcomes);
    Chart speedup = first.overSizes("machines-speedup", "Speedup on each machine",
                                    "Speedup over 1 core of the same machine (times)");
    Chart time = first.overSizes("machines-time", "Time on each machine", "Time of an iteration (ms)");
    for (const StudyProgress* machine : machines) {
        if (!canOverlay(machines.front()->study, machine->study)) {
            throw InputError(
                inQuotes(machine->study.title) +
                " cannot be overlaid: both must be speedup studies of one algorithm, with the same "
                "parameters, instance and factor");
        }
        const SpeedupTimings timings(machine->study, machine->outcomes);
        const auto& platforms = timings.plan.compared;
        for (const SpeedupPlan::Platform& one : platforms) {
            const Outcome* run = timings.run({0}, one, 1);
            if (run == nullptr) continue;
            const auto add = [&](Chart& chart, Chart::Series series) {
                series.name = one.gpus > 0 ? run->hardware : run->hardware + ", " + series.name;
                chart.series.push_back(std::move(series));
            };
            add(time, timings.times(one));
            if (&one != &platforms.front()) add(speedup, timings.gains(one, platforms.front()));
        }
    }
    for (Chart* chart : {&speedup, &time}) {
        chart->caption =
            "Equal work on each machine; geometric means after a warm-up, with 95% intervals; set-up left "
            "out.";
        suitScale(*chart);
    }
    speedup.caption += " A slower core gives larger speedups, so compare machines by their times.";
    return {speedup, time};
}

}  // namespace heuriscope
