#include "engine/run/run.hpp"

#include <algorithm>

#include "engine/algorithms/registry.hpp"

namespace heuriscope {
namespace {

// Short enough to answer a command at once and never trip a display watchdog.
constexpr double kSliceSeconds = 0.010;
constexpr std::size_t kRecentActivities = 64;

}  // namespace

Run::Run(RunSpec spec, Problem problem, const std::stop_token& cancel) : problem_(std::move(problem)) {
    const auto began = Clock::now();
    validate(spec);
    if (spec.stop.target) target_ = problem_.costOfTarget(*spec.stop.target);
    const Algorithm& algorithm = findAlgorithm(spec.algorithm);
    device_ = openDevice(selectDevice(spec.devices));
    const bool repeatable = spec.stop.iterations || (!spec.stop.seconds && spec.stop != StopRules{});
    solver_ = algorithm.makeSolver({problem_, algorithm.complete(spec.parameters), spec.seed,
                                    spec.stop.seconds, spec.stop.iterations, repeatable, target_, cancel},
                                   *device_);
    if (const RoutingProblem* routing = problem_.routing()) spec.objective = routing->objective();
    spec.devices = device_->info().id();
    state_.spec = std::move(spec);
    state_.devices.emplace_back().info = device_->info();

    adopt(solver_->advance(0));
    device_->takeActivities();  // Set-up's copies are no part of the search's time.
    state_.setupSeconds = secondsSince(began);
}

int Run::advance(std::int64_t mostIterations) {
    if (ended()) return 0;
    const auto began = Clock::now();
    Slice slice = solver_->advance(sliceLength(mostIterations));
    const std::vector<Activity> activities = device_->takeActivities();
    const double seconds = secondsSince(began);
    const auto done = static_cast<int>(slice.iterations.size());
    // Growing slowly guards against a slice that was quick by luck.
    iterationsPerSlice_ = std::clamp(done * kSliceSeconds / seconds, 1.0, std::max(1.0, 2.0 * done));
    extendCurve(slice, seconds);
    accountForDevice(activities, seconds);
    adopt(std::move(slice));
    return done;
}

void Run::stop(StopReason reason) {
    if (!ended()) state_.stopReason = reason;
}

Snapshot Run::snapshot() const {
    Snapshot snapshot = state_;
    snapshot.spec.parameters = solver_->parameters();
    if (const FunctionProblem* function = problem_.function()) {
        const double score = snapshot.x.empty() ? std::nan("") : function->score(snapshot.x);
        snapshot.bestCost = {function->valueOfScore(score), {}};
        if (function->leastValue()) snapshot.error = score;
    } else {
        snapshot.bestCost = problem_.routing()->evaluate(snapshot.best);
    }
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
    const CostScale shown = problem_.costScale();
    const double unitOfMean = problem_.routing() != nullptr ? shown.unit : 1;
    const std::size_t rows = slice.iterations.size();
    for (std::size_t row = 0; row < rows; ++row) {
        const IterationStats& stats = slice.iterations[row];
        ++state_.iterations;
        state_.evaluations += stats.evaluations;
        if (stats.lowest < bestCost_) {
            bestCost_ = stats.lowest;
            lastGainAt_ = state_.iterations;
        }
        if (stats.lowest == kInfiniteCost) continue;  // Nothing had a value, so there is nothing to draw.
        // Kernels log no times, so a slice's time is spread evenly over its iterations.
        const double at = state_.seconds + seconds * static_cast<double>(row + 1) / static_cast<double>(rows);
        state_.curve.append({state_.iterations, state_.evaluations, at, shown(bestCost_), shown(stats.lowest),
                             stats.mean * unitOfMean, shown(stats.highest),
                             slice.population.empty() ? PopulationStats{} : slice.population[row]});
    }
    state_.seconds += seconds;
}

void Run::accountForDevice(const std::vector<Activity>& activities, double seconds) {
    DeviceUsage& usage = state_.devices.front();
    for (const Activity& activity : activities) {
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
    state_.x = std::move(slice.x);
    state_.devices.front().bytesAllocated = device_->bytesAllocated();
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
