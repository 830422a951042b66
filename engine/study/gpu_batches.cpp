#include <algorithm>

#include "engine/core/algorithm.hpp"
#include "engine/population/search/run_batch.hpp"
#include "engine/run/devices/deployment.hpp"
#include "engine/study/scheduler.hpp"

namespace heuriscope {
namespace {

struct BatchItem {
    std::size_t index = 0;
    SearchSetup setup;
    int leastBatch = 0;
};

/// What the members of a batch have in common: devices, algorithm, iterations, and whether they use double.
using BatchKey = std::tuple<std::string, std::string, std::int64_t, bool>;

std::map<BatchKey, std::vector<BatchItem>> itemsAmong(std::span<const PlannedRun> planned,
                                                      const std::stop_token& cancel) {
    std::map<BatchKey, std::vector<BatchItem>> groups;
    for (std::size_t index = 0; index < planned.size(); ++index) {
        const auto& [spec, problem, alone] = planned[index];
        if (alone || !namesFunction(spec.instance)) continue;
        if (!spec.edits.empty() || !spec.start.empty() || !spec.startPoint.empty()) continue;
        if (spec.stop.stall || spec.stop.evaluations || !asksForOneLocalDevice(spec)) continue;
        try {
            validate(spec);
            SearchSetup setup = setupFor(spec, problem, cancel);
            const auto leastBatch = minBatchSize(setup, setup.algorithm->variation);
            if (!leastBatch) continue;
            const bool inDouble = setup.parameters.text("precision") == "double";
            groups[{spec.devices, spec.algorithm, *spec.stop.iterations, inDouble}].push_back(
                {index, std::move(setup), *leastBatch});
        } catch (const InputError&) {
            continue;  // It is refused when it runs alone.
        }
    }
    return groups;
}

/// A run that reaches its target leaves the batch early, and has only that part of the batch's times.
DeviceUsage firstPartOf(DeviceUsage usage, double seconds) {
    if (seconds >= usage.totalSeconds()) return usage;
    const double part = seconds / usage.totalSeconds();
    for (double* time : {&usage.kernelSeconds, &usage.copySeconds, &usage.idleSeconds}) *time *= part;
    for (auto& [name, time] : usage.secondsByName) time *= part;
    return usage;
}

Snapshot snapshotOf(const PlannedRun& planned, BatchResult run, const DeviceUsage& usage) {
    Snapshot snapshot;
    snapshot.spec = planned.spec;
    snapshot.spec.parameters = std::move(run.parameters);
    snapshot.spec.devices = usage.info.id();
    snapshot.spec.sync.reset();
    const CostScale shown = planned.problem->costScale();
    for (const BatchResult::Gain& gain : run.gains) {
        snapshot.curve.append({gain.iteration, gain.evaluations, gain.seconds, shown(gain.best)});
        snapshot.iterations = gain.iteration;
        snapshot.evaluations = gain.evaluations;
        snapshot.seconds = gain.seconds;
    }
    snapshot.best.x = std::move(run.x);
    snapshot.bestCost = planned.problem->evaluate(snapshot.best);
    snapshot.devices = {run.reachedTarget ? firstPartOf(usage, snapshot.seconds) : usage};
    snapshot.stopReason = run.reachedTarget ? StopReason::target : StopReason::iterations;
    return snapshot;
}

std::vector<FinishedRun> runBatch(std::span<const PlannedRun> planned, std::span<const BatchItem> members,
                                  const DeviceInfo& info) {
    std::vector<SearchSetup> setups;
    setups.reserve(members.size());
    for (const BatchItem& member : members) setups.push_back(member.setup);
    const auto began = Clock::now();
    const auto device = openDevice(info);
    std::vector<BatchResult> runs = evolveTogether(setups, setups.front().algorithm->variation, *device);
    DeviceUsage usage;
    usage.add({info, 1, device->bytesAllocated(), device->takeActivities()}, secondsSince(began));
    usage.recent.clear();
    std::vector<FinishedRun> finished;
    finished.reserve(members.size());
    for (std::size_t at = 0; const BatchItem& member : members)
        finished.push_back({member.index, snapshotOf(planned[member.index], std::move(runs[at++]), usage),
                            static_cast<int>(members.size())});
    return finished;
}

}  // namespace

std::vector<std::size_t> runInBatches(std::span<const PlannedRun> planned, const TakeRuns& take,
                                      const std::stop_token& cancel) {
    // Enough to fill a multiprocessor a few times over.
    constexpr std::size_t kRunsPerUnit = 9;
    std::vector<bool> done(planned.size());
    for (auto& [key, items] : itemsAmong(planned, cancel)) {
        // The largest would hold the others up, unless there are enough of all together.
        std::ranges::stable_sort(items, {}, &BatchItem::leastBatch);
        while (!items.empty() && items.back().leastBatch > std::ssize(items)) items.pop_back();
        const DeviceInfo device = selectDevice(std::get<0>(key));
        const std::size_t most = kRunsPerUnit * device.units;
        std::span<const BatchItem> rest = items;
        for (std::size_t batches = (rest.size() + most - 1) / most; batches > 0; --batches) {
            const auto members = rest.first(rest.size() / batches);
            rest = rest.subspan(members.size());
            std::vector<FinishedRun> finished = runBatch(planned, members, device);
            // A search in float can meet a target that the reported value misses. Alone, it goes on.
            std::erase_if(finished, [planned](const FinishedRun& one) {
                const Snapshot& run = one.snapshot;
                return run.stopReason == StopReason::target &&
                       !planned[one.index].problem->reachesTarget(run.bestCost, *run.spec.stop.target);
            });
            if (!finished.empty()) take(finished);
            for (const FinishedRun& one : finished) done[one.index] = true;
        }
    }
    std::vector<std::size_t> others;
    for (std::size_t index = 0; index < planned.size(); ++index) {
        if (!done[index]) others.push_back(index);
    }
    return others;
}

}  // namespace heuriscope
