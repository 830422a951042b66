#include "engine/study/cohorts.hpp"

#include <algorithm>

#include "engine/population/run_batch.hpp"
#include "engine/run/devices/deployment.hpp"

namespace heuriscope {
namespace {

struct Applicant {
    std::size_t index = 0;
    SearchSetup setup;
    int quorum = 0;
};

/// What the members of a cohort have in common: devices, algorithm, iterations, and whether they use double.
using Kinship = std::tuple<std::string, std::string, std::int64_t, bool>;

std::map<Kinship, std::vector<Applicant>> applicantsAmong(std::span<const PlannedRun> planned,
                                                          const std::stop_token& cancel) {
    std::map<Kinship, std::vector<Applicant>> kin;
    for (std::size_t index = 0; index < planned.size(); ++index) {
        const auto& [spec, problem] = planned[index];
        if (!spec.edits.empty() || !spec.start.empty() || spec.stop.stall || !asksForOneLocalDevice(spec))
            continue;
        try {
            validate(spec);
            SearchSetup setup = setupFor(spec, problem, cancel);
            const auto quorum = minBatchSize(setup, findAlgorithm(spec.algorithm).breeding);
            if (!quorum) continue;
            const bool inDouble = toText(setup.parameters.all().at("precision")) == "double";
            kin[{spec.devices, spec.algorithm, *spec.stop.iterations, inDouble}].push_back(
                {index, std::move(setup), *quorum});
        } catch (const InputError&) {
            continue;  // It is refused when it runs alone.
        }
    }
    return kin;
}

/// A run that reaches its target leaves the cohort early, and has only that part of the cohort's times.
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

std::vector<FinishedRun> runCohort(std::span<const PlannedRun> planned, std::span<const Applicant> members,
                                   const DeviceInfo& info) {
    std::vector<SearchSetup> setups;
    setups.reserve(members.size());
    for (const Applicant& member : members) setups.push_back(member.setup);
    const auto began = Clock::now();
    const auto device = openDevice(info);
    std::vector<BatchResult> runs = evolveTogether(
        setups, findAlgorithm(planned[members.front().index].spec.algorithm).breeding, *device);
    DeviceUsage usage;
    usage.add({info, 1, device->bytesAllocated(), device->takeActivities()}, secondsSince(began));
    usage.recent.clear();
    std::vector<FinishedRun> finished;
    finished.reserve(members.size());
    for (std::size_t at = 0; const Applicant& member : members)
        finished.push_back({member.index, snapshotOf(planned[member.index], std::move(runs[at++]), usage)});
    return finished;
}

}  // namespace

std::vector<std::size_t> runInCohorts(std::span<const PlannedRun> planned,
                                      const std::function<void(std::span<const FinishedRun>)>& take,
                                      const std::stop_token& cancel) {
    // Enough to fill a multiprocessor a few times over.
    constexpr std::size_t kRunsPerUnit = 9;
    std::vector<bool> done(planned.size());
    for (auto& [kinship, applicants] : applicantsAmong(planned, cancel)) {
        // The largest would hold the others up, unless there are enough of all together.
        std::ranges::stable_sort(applicants, {}, &Applicant::quorum);
        while (!applicants.empty() && applicants.back().quorum > std::ssize(applicants))
            applicants.pop_back();
        const DeviceInfo device = selectDevice(std::get<0>(kinship));
        const std::size_t most = kRunsPerUnit * device.units;
        std::span<const Applicant> rest = applicants;
        for (std::size_t cohorts = (rest.size() + most - 1) / most; cohorts > 0; --cohorts) {
            const auto members = rest.first(rest.size() / cohorts);
            rest = rest.subspan(members.size());
            std::vector<FinishedRun> finished = runCohort(planned, members, device);
            // A search in float can meet a target that the reported value misses. Alone, it goes on.
            std::erase_if(finished, [](const FinishedRun& one) {
                const Snapshot& run = one.snapshot;
                return run.stopReason == StopReason::target && !(run.bestCost.real <= *run.spec.stop.target);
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
