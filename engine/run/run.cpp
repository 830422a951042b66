#include "engine/run/run.hpp"

#include <algorithm>
#include <utility>

#include "engine/algorithms/registry.hpp"
#include "engine/run/islands/deploy.hpp"

namespace heuriscope {
namespace {

// Short enough to answer a command at once and never trip a display watchdog.
constexpr double kSliceSeconds = 0.010;

}  // namespace

Run::Run(RunSpec spec, Problem problem, const std::stop_token& cancel, Cluster* cluster)
    : problem_(std::move(problem)) {
    const auto began = Clock::now();
    validate(spec);
    validateStart(spec, problem_);
    if (const RoutingProblem* routing = problem_.routing()) spec.objective = routing->objective();
    spec.edits = checkedEdits(std::move(spec.edits), findAlgorithm(spec.algorithm));
    const SolverSetup setup = setupFor(spec, problem_, cancel);
    target_ = setup.target;
    deployment_ = deploy(spec, setup, cluster);
    deployment_->describe(spec);
    solver_ = &deployment_->solver();
    state_.spec = std::move(spec);

    rehearseEdits();
    adopt(solver_->advance(0));
    applyDueEdits();
    resetUsage();
    state_.setupSeconds = secondsSince(began);
}

/// So that a wrong one is refused before the search, and not in the middle of it.
void Run::rehearseEdits() {
    const std::vector<Edit>& edits = state_.spec.edits;
    ParameterValues values = solver_->parameters();
    for (std::size_t at = 0; at < edits.size(); ++at) {
        values.set(edits[at].name, edits[at].value);
        if (at + 1 < edits.size() && edits[at + 1].iteration == edits[at].iteration) continue;
        try {
            solver_->retune(values);
        } catch (const InputError& error) {
            throw InputError("from iteration " + std::to_string(edits[at].iteration) + ": " + error.what());
        }
    }
    if (!edits.empty()) solver_->retune(solver_->parameters());
}

void Run::applyDueEdits() {
    const std::vector<Edit>& edits = state_.spec.edits;
    const auto due = static_cast<std::size_t>(
        std::ranges::upper_bound(edits, state_.iterations, {}, &Edit::iteration) - edits.begin());
    if (std::exchange(editsApplied_, due) != due)
        solver_->retune(parametersOf(state_.iterations + 1, solver_->parameters(), edits));
}

void Run::tune(const ParameterValues& values) {
    const std::int64_t now = state_.iterations;
    std::vector<Edit>& edits = state_.spec.edits;
    std::vector<Edit> asked;
    for (const auto& [name, value] : values.all()) asked.push_back({now, name, value});
    asked = checkedEdits(std::move(asked), findAlgorithm(state_.spec.algorithm));
    solver_->retune(parametersOf(now + 1, parametersOf(now + 1, solver_->parameters(), edits), asked));

    // Of several changes between two iterations, only where they ended is logged.
    std::erase_if(
        edits, [&](const Edit& edit) { return edit.iteration == now && values.all().contains(edit.name); });
    const ParameterValues before = parametersOf(now, solver_->parameters(), edits);
    std::erase_if(asked, [&](const Edit& edit) { return edit.value == before.all().at(edit.name); });
    const auto place =
        edits.insert(std::ranges::upper_bound(edits, now, {}, &Edit::iteration), asked.begin(), asked.end());
    editsApplied_ = place - edits.begin() + asked.size();
}

Parcel Run::checkpoint() {
    Parcel parcel;
    parcel.putWhole("iterations", state_.iterations);
    parcel.putWhole("evaluations", state_.evaluations);
    parcel.putWhole("last gain at", lastGainAt_);
    solver_->save(parcel);
    forgetActivities();
    return parcel;
}

void Run::returnTo(const Snapshot& moment, const std::optional<Parcel>& checkpoint,
                   const std::stop_token& cancel) {
    const auto began = Clock::now();
    if (moment.spec.split != state_.spec.split)
        throw InputError(
            "a run that began on one device cannot go on as several islands; give it one device, or restart "
            "it");
    const StopRules rules = std::exchange(state_.spec.stop, {});
    if (checkpoint) {
        state_.iterations = checkpoint->whole("iterations", 0, moment.iterations);
        state_.evaluations = checkpoint->whole("evaluations");
        lastGainAt_ = checkpoint->whole("last gain at", 0, state_.iterations);
        solver_->restore(*checkpoint, state_.iterations);
        applyDueEdits();
    }
    adopt(solver_->advance(0));
    while (!ended() && state_.iterations < moment.iterations) {
        if (cancel.stop_requested()) throw Cancelled();
        advance(moment.iterations - state_.iterations);
    }
    state_.spec.stop = rules;
    state_.seconds = moment.seconds;
    state_.curve = moment.curve;
    resetUsage();
    if (!ended()) state_.stopReason = ruleMet(false);
    state_.setupSeconds += secondsSince(began);
}

int Run::advance(std::int64_t mostIterations) {
    if (ended()) return 0;
    const auto began = Clock::now();
    Slice slice = solver_->advance(sliceLength(mostIterations));
    std::vector<DeviceReport> reports = deployment_->takeReports();
    const double seconds = secondsSince(began);
    const auto done = static_cast<int>(slice.iterations.size());
    // Growing slowly guards against a slice that was quick by luck.
    iterationsPerSlice_ = std::clamp(done * kSliceSeconds / seconds, 1.0, std::max(1.0, 2.0 * done));
    extendCurve(slice, seconds);
    for (std::size_t index = 0; index < reports.size(); ++index)
        state_.devices.at(index).add(std::move(reports[index]), seconds);
    adopt(std::move(slice));
    applyDueEdits();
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
    deployment_->takeReports();
}

void Run::resetUsage() {
    state_.devices.clear();
    for (DeviceReport& report : deployment_->takeReports()) {
        report.activities.clear();
        state_.devices.emplace_back().add(std::move(report), 0);
    }
}

void Run::stop(StopReason reason) {
    if (!ended()) state_.stopReason = reason;
}

Snapshot Run::snapshot() const {
    Snapshot snapshot = state_;
    snapshot.spec.parameters = solver_->parameters();
    snapshot.swarm = solver_->swarm();
    if (!ended() && problem_.routing() != nullptr && problem_.routing()->hasWholeDistances()) {
        // Exact already. Walking 100,000 cities for every frame would take a tenth of the search's time.
        snapshot.bestCost = {static_cast<double>(bestCost_), bestCost_};
    } else {
        snapshot.evaluateBest(problem_);
    }
    return snapshot;
}

/// A slice never passes a point where a rule could end the run or an edit is due, so timing can move neither.
int Run::sliceLength(std::int64_t mostIterations) const {
    const StopRules& stop = state_.spec.stop;
    double share = 1;
    if (stop.seconds) share = std::min(share, (*stop.seconds - state_.seconds) / kSliceSeconds);
    auto length = std::min(mostIterations, static_cast<std::int64_t>(std::ceil(share * iterationsPerSlice_)));
    if (stop.iterations) length = std::min(length, *stop.iterations - state_.iterations);
    if (stop.stall) length = std::min(length, *stop.stall - (state_.iterations - lastGainAt_));
    if (editsApplied_ < state_.spec.edits.size())
        length = std::min(length, state_.spec.edits[editsApplied_].iteration - state_.iterations);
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
