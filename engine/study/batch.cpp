#include "engine/study/batch.hpp"

#include <algorithm>
#include <atomic>
#include <future>

#include "engine/algorithms/registry.hpp"
#include "engine/session/engines.hpp"

namespace heuriscope {

Snapshot runToEnd(const RunSpec& spec, const Problem& problem, const std::stop_token& cancel) {
    const auto engine = startEngine(spec, problem);
    const std::stop_callback stop(cancel, [&engine] { engine->stop(); });
    while (!engine->waitForEnd(std::chrono::hours(1))) continue;
    const EngineStatus status = engine->status();
    if (status.failure) status.failure->raise();
    if (cancel.stop_requested()) throw Cancelled();
    return *status.snapshot;
}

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

void sideBySide(int width, int count, const std::function<void(int)>& task) {
    std::atomic<int> next = 0;
    const auto work = [&] {
        try {
            for (int index = next++; index < count; index = next++) task(index);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> workers(std::min(width, count));
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) worker.get();
}

std::vector<CurvePoint> gainsOf(const Curve& curve) {
    std::vector<CurvePoint> gains;
    for (const CurvePoint& point : curve.points()) {
        if (!std::isfinite(point.best)) continue;  // A cohort logs its first generation even with no value.
        if (gains.empty() || point.best < gains.back().best || &point == &curve.points().back())
            gains.push_back({point.iteration, point.evaluations, point.seconds, point.best});
    }
    return gains;
}

}  // namespace heuriscope
