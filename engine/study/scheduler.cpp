#include "engine/study/scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>

#include "engine/algorithms/registry.hpp"
#include "engine/session/engines.hpp"

namespace heuriscope {
namespace {

Snapshot runToEnd(const RunSpec& spec, const Problem& problem, const std::stop_token& cancel) {
    const auto engine = startEngine(spec, problem);
    const std::stop_callback stop(cancel, [&engine] { engine->stop(); });
    while (!engine->waitForEnd(std::chrono::hours(1))) continue;
    const EngineStatus status = engine->status();
    if (cancel.stop_requested()) throw Cancelled();
    if (status.failure) status.failure->raise();
    return *status.snapshot;
}

void forEachInThreads(int count, int threads, const std::function<void(int)>& task) {
    std::atomic<int> next = 0;
    const auto work = [&] {
        try {
            for (int index = next++; index < count; index = next++) task(index);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> futures(threads);
    for (auto& future : futures) future = std::async(std::launch::async, work);
    for (auto& future : futures) future.get();
}

}  // namespace

int roomOnGpu(const Snapshot& run, const Problem& problem) {
    constexpr double kThreadsPerMultiprocessor = 512;
    const DeviceUsage& usage = run.devices.front();
    // A run that needs the host or other devices too has no room to share.
    if (usage.info.backend != Backend::cuda || isRemote(run.spec.devices) || run.devices.size() > 1 ||
        run.iterations == 0)
        return 1;
    const double byThreads = kThreadsPerMultiprocessor * usage.info.units /
                             findAlgorithm(run.spec.algorithm).gpuThreads(run.parameters(), problem);
    const double byMemory =
        0.5 * static_cast<double>(usage.info.memoryBytes) / static_cast<double>(usage.bytesAllocated + 1);
    return static_cast<int>(std::clamp(std::min(byThreads, byMemory), 1.0, 32.0));
}

void RunScheduler::run(std::span<const PlannedRun> planned, const TakeRuns& take) {
    constexpr int kRunsToLearnFrom = 8;
    std::vector<std::size_t> apart(planned.size());
    std::iota(apart.begin(), apart.end(), 0);
    if (backend_ == Backend::cuda) apart = runInBatches(planned, take, cancel_);
    const auto isAlone = [planned](std::size_t index) { return planned[index].alone; };
    for (std::span rest(apart); !rest.empty();) {
        const int width = width_.value_or(runsSeen_ < kRunsToLearnFrom ? 1 : leastRoom_);
        const auto sharing = width > 1 ? std::ranges::find_if(rest, isAlone) - rest.begin() : 0;
        const int count = std::max(static_cast<int>(sharing), 1);
        const int beside = std::min(width, count);
        forEachInThreads(count, beside, [&](int at) { runOne(rest[at], planned[rest[at]], beside, take); });
        rest = rest.subspan(count);
    }
}

void RunScheduler::runOne(std::size_t index, const PlannedRun& planned, int beside, const TakeRuns& take) {
    RunSpec spec = planned.spec;
    if (beside > 1 && backend_ == Backend::cpu) spec.devices = "cpu:1";
    FinishedRun finished{.index = index, .beside = beside};
    try {
        finished.snapshot = runToEnd(spec, planned.problem, cancel_);
    } catch (const InputError& error) {
        finished.refusal = error.what();
    }
    const std::scoped_lock lock(mutex_);
    if (finished.refusal.empty()) {
        leastRoom_ = std::min(leastRoom_, roomOnGpu(finished.snapshot, planned.problem));
        ++runsSeen_;
    }
    take({&finished, 1});
}

}  // namespace heuriscope
