#include "engine/run/device_trial.hpp"

#include <algorithm>

#include "engine/core/slice_budget.hpp"
#include "engine/run/devices/deploy.hpp"
#include "engine/run/watchdog.hpp"

namespace heuriscope {
namespace {

/// Evaluations a second, with all waiting. Fills in how the devices shared the work.
double evaluationRate(RunSpec& spec, const SearchSetup& setup) {
    constexpr double kTrialSeconds = 0.1;
    const auto deployment = deploy(spec, setup, nullptr);
    deployment->describe(spec);
    SliceBudget budget;
    double evaluations = 0;
    std::optional<Clock::time_point> began;  // After the first iteration, which loads kernels.
    while (evaluations == 0 || secondsSince(*began) < kTrialSeconds) {
        if (setup.cancel.stop_requested()) throw Cancelled();
        const auto sliceBegan = Clock::now();
        const Slice slice = deployment->search().advance(static_cast<int>(budget.iterations()));
        if (slice.finished) return 0;
        budget.observe(std::ssize(slice.iterations), secondsSince(sliceBegan));
        for (const IterationStats& row : slice.iterations)
            evaluations += began ? static_cast<double>(row.evaluations) : 0;
        if (!began && !slice.iterations.empty()) began = Clock::now();
    }
    return evaluations / secondsSince(*began);
}

}  // namespace

bool leaveOutSlowCpu(RunSpec& spec, const SearchSetup& setup) {
    // Short trials are noisy, and a run loses more by a slow worker than it gains by a small one.
    constexpr double kLeastGain = 1.15;
    if (spec.split != "auto" || setup.repeatable) return false;
    const std::vector<DeviceInfo> devices = devicesOf(spec);
    RunSpec alone = spec;
    alone.devices.clear();
    for (const DeviceInfo& device : devices) {
        if (device.backend == Backend::cuda)
            alone.devices += (alone.devices.empty() ? "" : ",") + device.id();
    }
    if (alone.devices.empty() || std::ranges::count(devices, Backend::cpu, &DeviceInfo::backend) == 0)
        return false;

    Watchdog watchdog(setup.cancel, true);
    watchdog.allow(std::max(2.0, setup.seconds.value_or(0) / 10));
    SearchSetup trial = setup;
    trial.cancel = watchdog.token();
    trial.progress = [](double) {};
    trial.target.reset();
    RunSpec together = spec;
    spec.devices = alone.devices;
    try {
        const double needed = kLeastGain * evaluationRate(alone, trial);
        if (evaluationRate(together, trial) <= needed) return true;
    } catch (const Cancelled&) {
        return true;  // The CPU could not show a gain in the time.
    }
    spec = together;
    return false;
}

}  // namespace heuriscope
