#include "engine/study/repeats.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "engine/session/engines.hpp"
#include "engine/study/batch.hpp"
#include "engine/study/cohorts.hpp"
#include "engine/study/statistics.hpp"

namespace heuriscope {
namespace {

RunSpec sameWorkAs(const Snapshot& run) {
    RunSpec spec = run.spec;
    spec.devices = devicesOrAuto(spec.devices);
    spec.stop.seconds.reset();
    const auto reason = run.stopReason.value_or(StopReason::user);
    if (reason != StopReason::finished && reason != StopReason::stall) spec.stop.iterations = run.iterations;
    // Another seed may never reach the target, and would then not end.
    if (reason == StopReason::target)
        spec.stop.iterations = run.spec.stop.iterations.value_or(10 * run.iterations);
    return spec;
}

}  // namespace

void repeatWithSeeds(const Snapshot& run, const Problem& problem, int seeds,
                     const std::function<void(Repeat)>& take, const std::stop_token& cancel) {
    const RunSpec work = sameWorkAs(run);
    const int width = work.devices == run.spec.devices ? roomOnGpu(run, problem) : 1;
    std::vector<PlannedRun> planned(seeds, {work, problem});
    for (int index = 0; index < seeds; ++index) planned[index].spec.seed += index;
    const auto takeCohort = [&](std::span<const FinishedRun> cohort) {
        for (const auto& [index, repeat] : cohort) take({repeat.spec.seed, gainsOf(repeat.curve)});
    };
    std::mutex taking;
    try {
        std::vector<std::size_t> apart(seeds);
        std::iota(apart.begin(), apart.end(), 0);
        if (width > 1) apart = runInCohorts(planned, takeCohort, cancel);
        sideBySide(width, static_cast<int>(apart.size()), [&](int index) {
            const RunSpec& spec = planned[apart[index]].spec;
            const Snapshot repeat = runToEnd(spec, problem, cancel);
            const std::scoped_lock lock(taking);
            take({spec.seed, gainsOf(repeat.curve)});
        });
    } catch (const Cancelled&) {
        return;
    }
}

std::vector<Quartiles> quartilesOf(const std::vector<Repeat>& repeats, int places,
                                   const std::function<double(const CurvePoint&)>& along) {
    double first = 0;
    double last = 0;
    for (const Repeat& repeat : repeats) {
        if (repeat.curve.empty()) continue;
        if (repeat.curve.front().iteration <= 1) first = std::max(first, along(repeat.curve.front()));
        last = std::max(last, along(repeat.curve.back()));
    }
    std::vector<Quartiles> band;
    for (int place = 0; place < places && !repeats.empty(); ++place) {
        const double at = std::lerp(first, last, place / std::max(places - 1.0, 1.0));
        std::vector<double> costs;
        for (const Repeat& repeat : repeats) {
            const auto after = std::ranges::upper_bound(repeat.curve, at, {}, along);
            costs.push_back(after == repeat.curve.begin() ? HUGE_VAL : std::prev(after)->best);
        }
        if (std::isinf(median(costs))) continue;
        band.push_back({at, quantile(costs, 0.25), quantile(costs, 0.5), quantile(costs, 0.75)});
    }
    return band;
}

}  // namespace heuriscope
