#include "engine/run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "engine/algorithms/registry.hpp"
#include "engine/run/devices/deploy.hpp"
#include "engine/run/devices/fallback.hpp"
#include "engine/run/state/search_changes.hpp"

namespace heuriscope {
namespace {

// Short enough to answer a command at once and never trip a display watchdog.
constexpr double kSliceSeconds = 0.010;
// Set-up may take as long as the time limit, and always this long: a short search is still worth starting.
constexpr double kLeastSetUpSeconds = 2;

}  // namespace

Run::Run(RunSpec spec, Problem problem, const std::stop_token& cancel, Cluster* cluster,
         std::function<void(double)> progress)
    : problem_(std::move(problem)), cancel_(cancel), cluster_(cluster), progress_(std::move(progress)) {
    const auto began = Clock::now();
    validate(spec);
    validateStart(spec, problem_);
    if (const RoutingProblem* routing = problem_.as<RoutingProblem>()) spec.objective = routing->objective();
    spec.edits = checkedEdits(std::move(spec.edits), findAlgorithm(spec.algorithm));
    const SearchSetup setup = startWatching(spec, spec.stop.seconds);
    target_ = setup.target;
    try {
        deployment_ = deploy(spec, setup, cluster);
    } catch (const Cancelled&) {
        deployment_ = deployFallback(setup);
    }
    watchdog_->rest();
    isCutShort_ = watchdog_->hasFired();
    if (isCutShort_ && !spec.start.empty()) deployment_ = deployFallback(setup);
    deployment_->describe(spec);
    search_ = &deployment_->search();
    state_.spec = std::move(spec);

    rehearseEdits();
    adopt(search_->best());
    if (isCutShort_) giveUp();
    if (isCutShort_ && state_.stopReason == StopReason::time)
        notice_ = "Set-up outlasted the time limit, so there was no search; give it a longer limit";
    applyDueEdits();
    resetUsage();
    state_.setupSeconds = secondsSince(began);
}

/// Gives a set-up that heeds a new watchdog. Its `seconds` count from its first report, when devices are
/// ready.
SearchSetup Run::startWatching(const RunSpec& spec, std::optional<double> seconds) {
    watchdog_.emplace(cancel_, spec.stop.seconds.has_value());
    SearchSetup setup = setupFor(spec, problem_, watchdog_->token());
    // Other processes would not hear of the limit, and be taken for lost.
    if (cluster_ != nullptr) seconds.reset();
    setup.progress = [this, seconds, first = std::make_shared<std::once_flag>()](double share) {
        if (seconds)
            std::call_once(*first, [&] { watchdog_->allow(std::max(*seconds, kLeastSetUpSeconds)); });
        if (progress_) progress_(share);
    };
    return setup;
}

/// Ends the run for whatever made the watchdog fire.
void Run::giveUp() {
    isCutShort_ = true;
    stop(cancel_.stop_requested() ? StopReason::user : StopReason::time);
}

/// Replaces the solver by a new one with the same choices. Throws Cancelled, and then only the end may
/// follow.
void Run::setUpAgain(const Tour& start) {
    RunSpec spec = state_.spec;
    spec.parameters = search_->parameters();
    spec.start = start;
    if (!searchHasTarget_) spec.stop.target.reset();
    const SearchSetup setup = startWatching(spec, {});
    // A device may have room for only one, and the run must have a solver if the new one fails.
    deployment_ = deployFallback(setup);
    search_ = &deployment_->search();
    deployment_ = deploy(spec, setup, cluster_);
    search_ = &deployment_->search();
    watchdog_->rest();
    if (watchdog_->hasFired()) throw Cancelled();
    deployment_->describe(state_.spec);
    state_.stopReason.reset();
    isCutShort_ = false;
    notice_.clear();
    editsApplied_ = 0;
    watched_.clear();
}

/// So that a wrong one is refused before the search, and not in the middle of it.
void Run::rehearseEdits() {
    const std::vector<Edit>& edits = state_.spec.edits;
    ParameterValues values = search_->parameters();
    for (std::size_t at = 0; at < edits.size(); ++at) {
        values.set(edits[at].name, edits[at].value);
        if (at + 1 < edits.size() && edits[at + 1].iteration == edits[at].iteration) continue;
        try {
            retune(values);
        } catch (const InputError& error) {
            throw InputError("from iteration " + std::to_string(edits[at].iteration) + ": " + error.what());
        }
    }
    if (!edits.empty()) retune(search_->parameters());
}

void Run::applyDueEdits() {
    const std::vector<Edit>& edits = state_.spec.edits;
    const auto due = static_cast<std::size_t>(
        std::ranges::upper_bound(edits, state_.iterations, {}, &Edit::iteration) - edits.begin());
    if (std::exchange(editsApplied_, due) != due)
        retune(parametersOf(state_.iterations + 1, search_->parameters(), edits));
}

void Run::tune(const ParameterValues& values) {
    const std::int64_t now = state_.iterations;
    std::vector<Edit>& edits = state_.spec.edits;
    std::vector<Edit> asked;
    for (const auto& [name, value] : values.all()) asked.push_back({now, name, value});
    asked = checkedEdits(std::move(asked), findAlgorithm(state_.spec.algorithm));
    retune(parametersOf(now + 1, parametersOf(now + 1, search_->parameters(), edits), asked));

    // Of several changes between two iterations, only where they ended is logged.
    std::erase_if(
        edits, [&](const Edit& edit) { return edit.iteration == now && values.all().contains(edit.name); });
    const ParameterValues before = parametersOf(now, search_->parameters(), edits);
    std::erase_if(asked, [&](const Edit& edit) { return edit.value == before.all().at(edit.name); });
    const auto place =
        edits.insert(std::ranges::upper_bound(edits, now, {}, &Edit::iteration), asked.begin(), asked.end());
    editsApplied_ = place - edits.begin() + asked.size();
}

StateArchive Run::checkpoint() {
    StateArchive archive;
    archive.putInt("iterations", state_.iterations);
    archive.putInt("evaluations", state_.evaluations);
    archive.putInt("last gain at", lastGainAt_);
    archive.putInt("revision", kSearchRevision);
    if (searchBeganAt_ > 0) archive.putInt("solver began at", searchBeganAt_);
    search_->save(archive);
    forgetActivities();
    return archive;
}

void Run::returnTo(const Snapshot& moment, const std::optional<StateArchive>& checkpoint,
                   const std::stop_token& cancel) {
    const auto began = Clock::now();
    if (moment.iterations == 0) {
        if (isCutShort_ && moment.bestCost.real < problem_->evaluate(state_.best).real) {
            state_.best = moment.best;
            state_.current = moment.best.tour;
        }
        return takeOver(moment);
    }
    // The search so far must not be lost for a limit on the set-up.
    if (isCutShort_) setUpAgain(state_.spec.start);
    if (moment.spec.split != state_.spec.split)
        throw InputError(
            "a run that began on one device cannot go on as several islands; give it one device, or restart "
            "it");
    // One of iteration 0 saves no work, and may be of a set-up that was cut short.
    const bool helps = checkpoint && checkpoint->getInt("iterations") > 0;
    const std::int64_t revision =
        checkpoint && checkpoint->has("revision") ? checkpoint->getInt("revision") : 0;
    bool changed = searchHasChanged(revision, state_.spec, problem_);
    if (!changed || !checkpoint) {
        replay(helps ? checkpoint : std::nullopt, moment.iterations, cancel);
        // Without a checkpoint, only the outcome can tell which revision made the run.
        changed = changed && !hasRepeated(moment);
    }
    if (changed) {
        goOnFromBest(moment);
    } else {
        takeOver(moment);
        resetUsage();
    }
    state_.setupSeconds += secondsSince(began);
}

/// Takes a new solver to an iteration, from a checkpoint or the start. Only the target can end it sooner.
void Run::replay(const std::optional<StateArchive>& checkpoint, std::int64_t iterations,
                 const std::stop_token& cancel) {
    const bool wasReplaying = std::exchange(isReplaying_, true);
    state_.iterations = checkpoint ? checkpoint->getInt("iterations", 0, iterations) : 0;
    state_.evaluations = checkpoint ? checkpoint->getInt("evaluations") : 0;
    lastGainAt_ = checkpoint ? checkpoint->getInt("last gain at", 0, state_.iterations) : 0;
    state_.curve = {};
    if (checkpoint) {
        const bool restarted = checkpoint->has("solver began at");
        searchBeganAt_ = restarted ? checkpoint->getInt("solver began at", 0, state_.iterations) : 0;
        search_->restore(*checkpoint, state_.iterations - searchBeganAt_);
    }
    if (target_) rewindPoint_.checkpoint = checkpoint;
    applyDueEdits();
    adopt(search_->best());
    while (!ended() && state_.iterations < iterations) {
        if (cancel.stop_requested()) throw Cancelled();
        advance(iterations - state_.iterations);
    }
    if (isCutShort_) throw Cancelled();
    isReplaying_ = wasReplaying;
}

void Run::takeOver(const Snapshot& moment) {
    state_.seconds = moment.seconds;
    state_.curve = moment.curve;
    if (!ended()) state_.stopReason = ruleMet(false);
}

bool Run::hasRepeated(const Snapshot& moment) const {
    const auto lastBest = [](const Curve& curve) {
        return curve.points().empty() ? 0 : curve.points().back().best;
    };
    return state_.best == moment.best && lastBest(state_.curve) == lastBest(moment.curve);
}

/// A new search starts from the moment's best solution, and the counts and the curve carry on.
void Run::goOnFromBest(const Snapshot& moment) {
    setUpAgain(moment.best.tour);
    if (const FunctionProblem* function = problem_.as<FunctionProblem>();
        function != nullptr && !moment.best.x.empty())
        search_->capability<Migratable>()->acceptMigrant(
            {costOfReal(function->score(moment.best.x)), {}, moment.best.x});
    state_.iterations = lastGainAt_ = searchBeganAt_ = moment.iterations;
    state_.evaluations = moment.evaluations;
    applyDueEdits();
    if (target_) rewindPoint_.checkpoint = checkpoint();
    adopt(search_->best());
    takeOver(moment);
    resetUsage();
    notice_ =
        fmt::format("{} has changed since this run was recorded, so a new search goes on from its best {}",
                    problem_.as<FunctionProblem>() != nullptr ? "The sign of mod" : "The search",
                    problem_.as<FunctionProblem>() != nullptr ? "point" : "route");
}

int Run::advance(std::int64_t mostIterations) try {
    if (ended()) return 0;
    keepRewindPoint();
    const auto began = Clock::now();
    const std::optional<double>& limit = state_.spec.stop.seconds;
    if (limit && !isReplaying_ && cluster_ == nullptr) watchdog_->allow(*limit - state_.seconds);
    Slice slice;
    try {
        slice = search_->advance(sliceLength(mostIterations));
    } catch (const Cancelled&) {
        state_.seconds += secondsSince(began);
        throw;
    }
    watchdog_->rest();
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
} catch (const Cancelled&) {
    giveUp();
    return 0;
}

/// Takes at most a hundredth of the time.
void Run::keepRewindPoint() {
    const bool isExact = problem_->hasExactCosts();
    if (!target_ || !searchHasTarget_ || isExact || isReplaying_ || state_.seconds < rewindPoint_.nextAt ||
        !isBetweenIterations())
        return;
    const auto began = Clock::now();
    rewindPoint_.checkpoint = checkpoint();
    rewindPoint_.nextAt = state_.seconds + std::max(RewindPoint().nextAt, 100 * secondsSince(began));
}

/// The solver has stopped at a rounded cost that meets the target, where the solution's own value does not.
/// By then it may have run ahead, so one without a target repeats the search up to that iteration.
void Run::repeatWithoutTarget() {
    const Snapshot moment = state_;
    const Algorithm& algorithm = findAlgorithm(state_.spec.algorithm);
    // An asynchronous search would not repeat, but neither does it run ahead.
    const std::optional<StateArchive> from = algorithm.isAsynchronous(search_->parameters())
                                                 ? checkpoint()
                                                 : std::exchange(rewindPoint_.checkpoint, {});
    searchHasTarget_ = false;
    try {
        setUpAgain(state_.spec.start);
        replay(from, moment.iterations, cancel_);
    } catch (...) {
        state_ = moment;
        throw;
    }
    state_.devices = moment.devices;
    takeOver(moment);
}

void Run::retune(const ParameterValues& parameters) {
    if (auto* tunable = search_->capability<Tunable>()) tunable->retune(parameters);
}

void Run::watch(const ProbeNames& names) {
    auto* observable = search_->capability<Observable>();
    if (observable == nullptr || std::exchange(watched_, names) == names) return;
    observable->watch(names);
    std::erase_if(state_.probes.byName, [&](const auto& entry) {
        return !names.contains(entry.first) && !entry.second.type->isAlwaysRecorded;
    });
}

void Run::observe(const std::string& name) {
    auto* observable = search_->capability<Observable>();
    for (const ProbeType* type : findAlgorithm(state_.spec.algorithm).probes) {
        if (type->name != name || observable == nullptr || isCutShort_) continue;
        const std::optional<Probe> probe = observable->observe(*type);
        probe ? state_.probes.put(*probe) : static_cast<void>(state_.probes.byName.erase(name));
        forgetActivities();
    }
}

void Run::observeRecorded() {
    for (const ProbeType* type : findAlgorithm(state_.spec.algorithm).probes) {
        if (type->isAlwaysRecorded) observe(type->name);
    }
}

void Run::countWait(double seconds) {
    for (DeviceUsage& usage : state_.devices) usage.idleSeconds += seconds;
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
    snapshot.spec.parameters = search_->parameters();
    if (!ended() && problem_->hasExactCosts()) {
        // Exact already. Walking 100,000 cities for every frame would take a tenth of the search's time.
        snapshot.bestCost = {static_cast<double>(bestCost_), bestCost_};
    } else {
        snapshot.bestCost = problem_->evaluate(snapshot.best);
    }
    return snapshot;
}

/// A slice never passes a point where a rule could end the run or an edit is due, so timing can move neither.
int Run::sliceLength(std::int64_t mostIterations) const {
    if (!searchHasTarget_ && !isReplaying_) return 1;
    const StopRules stop = isReplaying_ ? StopRules{} : state_.spec.stop;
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
    const CostScale shown = problem_->costScale();
    const double unitOfMean = shown.unit > 0 ? shown.unit : 1;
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
    if (target_ && searchHasTarget_ && bestCost_ <= *target_ && !meetsTarget() && !isCutShort_)
        return repeatWithoutTarget();
    state_.stopReason = ruleMet(slice.finished && !isCutShort_);
}

bool Run::meetsTarget() const {
    return target_ && bestCost_ <= *target_ &&
           problem_->evaluate(state_.best).real <= *state_.spec.stop.target;
}

std::optional<StopReason> Run::ruleMet(bool searchFinished) const {
    const StopRules& stop = state_.spec.stop;
    if (meetsTarget()) return StopReason::target;
    if (searchFinished) return StopReason::finished;
    if (isReplaying_ || isCutShort_) return std::nullopt;
    if (stop.iterations && state_.iterations >= *stop.iterations) return StopReason::iterations;
    if (stop.stall && state_.iterations - lastGainAt_ >= *stop.stall) return StopReason::stall;
    if (stop.seconds && state_.seconds >= *stop.seconds) return StopReason::time;
    // In float, a test function's error can reach 0 short of the target, and then nothing can replace the
    // best.
    const bool hasError =
        problem_.as<FunctionProblem>() != nullptr && problem_.as<FunctionProblem>()->leastValue();
    if (!searchHasTarget_ && hasError && bestCost_ <= costOfReal(0)) return StopReason::finished;
    return std::nullopt;
}

}  // namespace heuriscope
