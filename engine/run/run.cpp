#include "engine/run/run.hpp"

#include <algorithm>

#include "engine/algorithms/registry.hpp"

namespace heuriscope {
namespace {

// Short enough to answer a command at once and never trip a display watchdog.
constexpr double kSliceSeconds = 0.010;

}  // namespace

Run::Run(RunSpec spec, Problem problem, const std::stop_token& cancel) : problem_(std::move(problem)) {
    const auto began = Clock::now();
    validate(spec);
    validateStart(spec, problem_);
    if (spec.stop.target) target_ = problem_.costOfTarget(*spec.stop.target);
    const Algorithm& algorithm = findAlgorithm(spec.algorithm);
    const ParameterValues parameters = algorithm.complete(spec.parameters);
    const std::vector<DeviceInfo> devices = selectDevices(spec.devices);
    if (devices.size() > 1 && !algorithm.isAsynchronous(parameters))
        throw InputError(inQuotes(spec.devices) +
                         " lists several devices, which only gvns with search=dvnd can use");
    device_ = openDevice(devices.front());
    spec.devices = device_->info().id();
    for (const DeviceInfo& other : std::span(devices).subspan(1))
        spec.devices += "," + device_->openCompanion(other).info().id();
    const bool repeatable = spec.stop.iterations || (!spec.stop.seconds && spec.stop != StopRules{});
    solver_ = algorithm.makeSolver({problem_, parameters, spec.seed, spec.stop.seconds, spec.stop.iterations,
                                    repeatable, target_, cancel, spec.start},
                                   *device_);
    if (const RoutingProblem* routing = problem_.routing()) spec.objective = routing->objective();
    state_.spec = std::move(spec);
    devices_ = device_->withCompanions();
    for (const Device* device : devices_) state_.devices.push_back({device->info(), device->streams()});

    adopt(solver_->advance(0));
    forgetActivities();
    state_.setupSeconds = secondsSince(began);
}

int Run::advance(std::int64_t mostIterations) {
    if (ended()) return 0;
    const auto began = Clock::now();
    Slice slice = solver_->advance(sliceLength(mostIterations));
    std::vector<std::vector<Activity>> activities(devices_.size());
    std::ranges::transform(devices_, activities.begin(), &Device::takeActivitiesOfStreams);
    const double seconds = secondsSince(began);
    const auto done = static_cast<int>(slice.iterations.size());
    // Growing slowly guards against a slice that was quick by luck.
    iterationsPerSlice_ = std::clamp(done * kSliceSeconds / seconds, 1.0, std::max(1.0, 2.0 * done));
    extendCurve(slice, seconds);
    for (std::size_t index = 0; index < devices_.size(); ++index)
        state_.devices[index].add(activities[index], seconds);
    adopt(std::move(slice));
    return done;
}

void Run::countWait(double seconds) {
    for (DeviceUsage& usage : state_.devices) usage.idleSeconds += seconds;
}

void Run::takeMoveReport() {
    state_.moves = solver_->reportMoves();
    forgetActivities();
}

/// Copies for set-up or for a viewer are no part of the search's time.
void Run::forgetActivities() {
    for (Device* device : devices_) device->takeActivitiesOfStreams();
}

void Run::stop(StopReason reason) {
    if (!ended()) state_.stopReason = reason;
}

Snapshot Run::snapshot() const {
    Snapshot snapshot = state_;
    snapshot.spec.parameters = solver_->parameters();
    snapshot.swarm = solver_->swarm();
    if (const FunctionProblem* function = problem_.function()) {
        const double score = snapshot.x.empty() ? std::nan("") : function->score(snapshot.x);
        snapshot.bestCost = {function->valueOfScore(score), {}};
        if (function->leastValue()) snapshot.error = score;
    } else if (!ended() && problem_.routing()->hasWholeDistances()) {
        // Exact already. Walking 100,000 cities for every frame would take a tenth of the search's time.
        snapshot.bestCost = {static_cast<double>(bestCost_), bestCost_};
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

void Run::adopt(Slice slice) {
    bestCost_ = slice.bestCost;
    state_.best = std::move(slice.best);
    state_.current = std::move(slice.current);
    state_.x = std::move(slice.x);
    for (std::size_t index = 0; index < devices_.size(); ++index)
        state_.devices[index].bytesAllocated = devices_[index]->bytesAllocated();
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
