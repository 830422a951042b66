#include "engine/run/run.hpp"

#include <algorithm>

#include "engine/algorithms/registry.hpp"

namespace heuriscope {
namespace {

// Short enough to answer a command at once and never trip a display watchdog.
constexpr double kSliceSeconds = 0.010;
constexpr std::size_t kRecentActivities = 64;

std::optional<Cost> scaledTarget(const RoutingProblem& problem, std::optional<double> target) {
    if (!target) return std::nullopt;
    // In fixed point each edge may be half a unit long, which must not hide a route that is on target.
    const double size = problem.size();
    const double slack = problem.hasWholeDistances() ? 0 : size * (problem.isLatency() ? size + 1 : 2) / 4;
    return static_cast<Cost>(std::min(*target * problem.scale() + slack, 0x1p62));
}

}  // namespace

Run::Run(RunSpec spec, RoutingProblem problem, const std::stop_token& cancel)
    : problem_(std::move(problem)), target_(scaledTarget(problem_, spec.stop.target)) {
    const auto began = Clock::now();
    validate(spec);
    const Algorithm& algorithm = findAlgorithm(spec.algorithm);
    device_ = openDevice(selectDevice(spec.devices));
    const bool repeatable = spec.stop.iterations || (!spec.stop.seconds && spec.stop != StopRules{});
    solver_ = algorithm.makeSolver({problem_, algorithm.complete(spec.parameters), spec.seed,
                                    spec.stop.seconds, spec.stop.iterations, repeatable, target_, cancel},
                                   *device_);
    spec.objective = problem_.objective();
    spec.devices = device_->info().id();
    state_.spec = std::move(spec);
    state_.devices.emplace_back().info = device_->info();
    state_.devices.front().bytesAllocated = device_->bytesAllocated();

    adopt(solver_->advance(0));
    device_->takeActivities();  // Set-up's copies are no part of the search's time.
    state_.setupSeconds = secondsSince(began);
}

int Run::advance(std::int64_t mostIterations) {
    if (ended()) return 0;
    const auto began = Clock::now();
    Slice slice = solver_->advance(sliceLength(mostIterations));
    const double seconds = secondsSince(began);
    const auto done = static_cast<int>(slice.iterations.size());
    // Growing slowly guards against a slice that was quick by luck.
    iterationsPerSlice_ = std::clamp(done * kSliceSeconds / seconds, 1.0, std::max(1.0, 2.0 * done));
    extendCurve(slice, seconds);
    accountForDevice(seconds);
    adopt(std::move(slice));
    return done;
}

void Run::stop(StopReason reason) {
    if (!ended()) state_.stopReason = reason;
}

Snapshot Run::snapshot() const {
    Snapshot snapshot = state_;
    snapshot.spec.parameters = solver_->parameters();
    snapshot.bestCost = problem_.evaluate(snapshot.best);
    return snapshot;
}

/// A slice never passes a point where a rule could end the run, so where it ends cannot depend on timing.
int Run::sliceLength(std::int64_t mostIterations) const {
    const StopRules& stop = state_.spec.stop;
    double share = 1;
    if (stop.seconds) share = std::min(share, (*stop.seconds - state_.seconds) / kSliceSeconds);
    auto length = std::min(mostIterations, static_cast<std::int64_t>(std::ceil(share * iterationsPerSlice_)));
    if (stop.iterations) length = std::min(length, *stop.iterations - state_.iterations);
    if (stop.stall) length = std::min(length, *stop.stall - (state_.iterations - lastGainAt_));
    return static_cast<int>(length);
}

void Run::extendCurve(const Slice& slice, double seconds) {
    const double unit = 1 / problem_.scale();
    const auto shown = [unit](Cost cost) { return static_cast<double>(cost) * unit; };
    double rows = 0;
    for (const IterationStats& stats : slice.iterations) {
        ++state_.iterations;
        state_.evaluations += stats.evaluations;
        if (stats.lowest < bestCost_) {
            bestCost_ = stats.lowest;
            lastGainAt_ = state_.iterations;
        }
        // Kernels log no times, so a slice's time is spread evenly over its iterations.
        const double at = state_.seconds + seconds * ++rows / static_cast<double>(slice.iterations.size());
        state_.curve.append({state_.iterations, state_.evaluations, at, shown(bestCost_), shown(stats.lowest),
                             stats.mean * unit, shown(stats.highest)});
    }
    state_.seconds += seconds;
}

void Run::accountForDevice(double seconds) {
    DeviceUsage& usage = state_.devices.front();
    for (const Activity& activity : device_->takeActivities()) {
        (activity.kind == Activity::Kind::kernel ? usage.kernelSeconds : usage.copySeconds) +=
            activity.seconds;
        usage.secondsByName[activity.name] += activity.seconds;
        seconds -= activity.seconds;
        usage.recent.push_back(activity);
        if (usage.recent.size() > kRecentActivities) usage.recent.pop_front();
    }
    usage.idleSeconds += std::max(seconds, 0.0);
}

void Run::adopt(Slice slice) {
    bestCost_ = slice.bestCost;
    state_.best = std::move(slice.best);
    state_.current = std::move(slice.current);
    state_.stopReason = ruleMet(slice.finished);
}

std::optional<StopReason> Run::ruleMet(bool solverFinished) const {
    const StopRules& stop = state_.spec.stop;
    if (target_ && bestCost_ <= *target_) return StopReason::target;
    if (solverFinished) return StopReason::finished;
    if (stop.iterations && state_.iterations >= *stop.iterations) return StopReason::iterations;
    if (stop.stall && state_.iterations - lastGainAt_ >= *stop.stall) return StopReason::stall;
    if (stop.seconds && state_.seconds >= *stop.seconds) return StopReason::time;
    return std::nullopt;
}

}  // namespace heuriscope
