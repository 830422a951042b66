#include "engine/session/session.hpp"

#include "engine/population/evaluators/black_box_problem.hpp"
#include "engine/scripts/script.hpp"
#include "engine/session/engines.hpp"
#include "engine/storage/runs/problem_loader.hpp"
#include "engine/storage/runs/run_file.hpp"

namespace heuriscope {
namespace {

/// Why a run that got this far would not go on under these rules; none if it would.
std::optional<StopReason> reasonToStay(const Problem& problem, const Snapshot& latest,
                                       const StopRules& stop) {
    const StopRules& before = latest.spec.stop;
    const auto ended = [&](StopReason reason) { return latest.stopReason == reason; };
    if (stop.target && problem->reachesTarget(latest.bestCost, *stop.target)) return StopReason::target;
    if (ended(StopReason::finished)) return StopReason::finished;
    if (stop.iterations && latest.iterations >= *stop.iterations) return StopReason::iterations;
    if (stop.evaluations && latest.evaluations >= *stop.evaluations) return StopReason::evaluations;
    if (stop.stall && ended(StopReason::stall) && stop.stall <= before.stall) return StopReason::stall;
    if (stop.seconds && latest.seconds >= *stop.seconds) return StopReason::time;
    return std::nullopt;
}

}  // namespace

Session::Session(RunSpec spec, Problem problem, std::optional<Recording> recording)
    : spec_(std::move(spec)), problem_(std::move(problem)), recording_(std::move(recording)) {
    validate(spec_);
    requireEvaluator(problem_);
    spec_.data = withTextRead(spec_.data);
    requireOpened({spec_.algorithm, spec_.instance});
    if ((namesScript(spec_.algorithm) || namesScript(spec_.instance)) && isRemote(spec_.devices))
        throw InputError("a script runs only on this computer; choose one of its devices");
}

Session Session::load(RunSpec spec, const std::filesystem::path& record) {
    validate(spec);
    if (namesScript(spec.instance) &&
        !(spec.formula.empty() && spec.bounds.empty() && spec.data.path.empty()))
        throw InputError("a script has its own objective and bounds, and takes no formula, bounds or data");
    spec.data = withTextRead(spec.data);
    Problem problem = loadProblem(spec);
    return {withDefaultStop(std::move(spec)), std::move(problem),
            record.empty() ? std::nullopt : std::optional(Recording{record})};
}

Session Session::resume(const std::filesystem::path& file, RunChanges changes) {
    const RunFile stored(file);
    stored.verify();
    const Problem problem = stored.problem();
    const std::optional<Snapshot> latest = stored.latest(problem);
    Snapshot moment = latest.value_or(Snapshot());
    RunSpec spec = stored.spec();
    if (!latest) moment.spec = spec;
    spec.stop = changes.stop.value_or(spec.stop);
    changes.stop = withDefaultStop(spec, moment.seconds + kDefaultSeconds).stop;
    Session session = goOn({file, Recording::Start::resume}, problem, moment, changes);
    if (!latest) session.finished_.reset();
    return session;
}

Session Session::goOn(Recording recording, Problem problem, const Snapshot& moment,
                      const RunChanges& changes) {
    const std::int64_t now = recording.forkAt = moment.iterations;
    RunSpec spec = moment.spec;
    spec.stop = changes.stop.value_or(spec.stop);
    const std::optional<StopReason> reason = reasonToStay(problem, moment, spec.stop);
    if (!reason) spec.devices = changes.devices.empty() ? devicesOrAuto(spec.devices) : changes.devices;
    if (recording.start == Recording::Start::fork)
        std::erase_if(spec.edits, [now](const Edit& edit) { return edit.iteration >= now; });
    for (const auto& [name, value] : changes.parameters.all()) spec.edits.push_back({now, name, value});
    Session session(std::move(spec), std::move(problem), std::move(recording));
    if (reason) session.finished_.emplace(moment).stopReason = reason;
    return session;
}

std::unique_ptr<Engine> Session::start(EngineOptions options, bool mustRecord) const {
    if (recording_) options.openSink = recordTo(*recording_, mustRecord);
    return startEngine(spec_, problem_, options);
}

}  // namespace heuriscope
