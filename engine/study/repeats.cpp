#include "engine/study/repeats.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include "engine/algorithms/registry.hpp"
#include "engine/cluster/engines.hpp"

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

int sideBySide(const Snapshot& run, const RunSpec& spec, const Problem& problem) {
    constexpr double kThreadsPerMultiprocessor = 512;
    if (isRemote(spec.devices)) return 1;
    const DeviceInfo device = selectDevices(spec.devices).front();
    // A run that needs the host or other devices too has no room to share.
    if (device.backend != Backend::cuda || run.devices.size() > 1 || run.iterations == 0) return 1;
    const double byThreads = kThreadsPerMultiprocessor * device.units /
                             findAlgorithm(spec.algorithm).gpuThreads(run.parameters(), problem);
    const double byMemory = 0.5 * static_cast<double>(device.memoryBytes) /
                            static_cast<double>(run.devices.front().bytesAllocated + 1);
    return static_cast<int>(std::clamp(std::min(byThreads, byMemory), 1.0, 32.0));
}

/// Throws Cancelled.
Snapshot runToEnd(const RunSpec& spec, const Problem& problem, const std::stop_token& cancel) {
    const auto engine = startEngine(spec, problem);
    const std::stop_callback stop(cancel, [&engine] { engine->stop(); });
    while (!engine->waitForEnd(std::chrono::hours(1))) continue;
    const EngineStatus status = engine->status();
    if (status.failure) status.failure->raise();
    if (cancel.stop_requested()) throw Cancelled();
    return *status.snapshot;
}

/// Where the best cost changes, and the end.
std::vector<CurvePoint> gainsOf(const Curve& curve) {
    std::vector<CurvePoint> gains;
    for (const CurvePoint& point : curve.points()) {
        if (gains.empty() || point.best < gains.back().best || &point == &curve.points().back())
            gains.push_back({point.iteration, point.evaluations, point.seconds, point.best});
    }
    return gains;
}

/// Interpolated between the two nearest, as NumPy and R do by default.
double quantile(const std::vector<double>& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                     place - static_cast<double>(below));
}

}  // namespace

void repeatWithSeeds(const Snapshot& run, const Problem& problem, int seeds,
                     const std::function<void(Repeat)>& take, const std::stop_token& cancel) {
    const RunSpec work = sameWorkAs(run);
    std::atomic<int> next = 0;
    std::mutex taking;
    const auto runSeeds = [&] {
        try {
            for (int index = next++; index < seeds; index = next++) {
                RunSpec spec = work;
                spec.seed += index;
                const Snapshot repeat = runToEnd(spec, problem, cancel);
                const std::scoped_lock lock(taking);
                take({spec.seed, gainsOf(repeat.curve)});
            }
        } catch (const Cancelled&) {
            return;
        } catch (...) {
            next = seeds;
            throw;
        }
    };
    std::vector<std::future<void>> workers(std::min(sideBySide(run, work, problem), seeds));
    for (auto& worker : workers) worker = std::async(std::launch::async, runSeeds);
    for (auto& worker : workers) worker.get();
}

std::vector<Quartiles> quartilesOf(const std::vector<Repeat>& repeats, int places,
                                   const std::function<double(const CurvePoint&)>& along) {
    double first = 0;
    double last = 0;
    for (const Repeat& repeat : repeats) {
        if (repeat.curve.empty()) return {};
        first = std::max(first, along(repeat.curve.front()));
        last = std::max(last, along(repeat.curve.back()));
    }
    std::vector<Quartiles> band;
    for (int place = 0; place < places && !repeats.empty(); ++place) {
        const double at = std::lerp(first, last, place / std::max(places - 1.0, 1.0));
        std::vector<double> costs;
        for (const Repeat& repeat : repeats) {
            const auto after =
                std::ranges::upper_bound(repeat.curve.begin() + 1, repeat.curve.end(), at, {}, along);
            costs.push_back(std::prev(after)->best);
        }
        std::ranges::sort(costs);
        band.push_back({at, quantile(costs, 0.25), quantile(costs, 0.5), quantile(costs, 0.75)});
    }
    return band;
}

}  // namespace heuriscope
