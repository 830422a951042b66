#include "app/cli/interrupts.hpp"
#include "app/cli/search.hpp"
#include "engine/cluster/engines.hpp"
#include "engine/cluster/server.hpp"
#include "engine/run/recording/resume.hpp"
#include "engine/run/recording/run_file.hpp"

namespace heuriscope {

int solveCommand(RunSpec spec, const SearchOptions& options) {
    validate(spec);
    spec = withDefaultStop(std::move(spec));
    const Problem problem = loadProblem(spec);
    requireTourOut(problem, options);
    EngineOptions engine{.cluster = options.cluster};
    if (!options.runFile.empty()) engine.recording = {options.runFile};
    return conclude(search(spec, problem, engine), problem, options);
}

int resumeCommand(const RunSpec& changes, const SearchOptions& options) {
    std::optional<RunFile> file(options.runFile);
    file->verify();
    RunSpec spec = file->spec();
    const Problem problem = file->problem();
    std::optional<Snapshot> latest = file->latest(problem);
    file.reset();
    if (changes.stop != StopRules{}) spec.stop = changes.stop;
    spec = withDefaultStop(std::move(spec), (latest ? latest->seconds : 0) + kDefaultSeconds);
    validate(spec);
    requireTourOut(problem, options);
    if (const auto reason = latest ? reasonToStay(*latest, spec.stop) : std::nullopt) {
        latest->stopReason = reason;
        return conclude({Phase::ended, std::make_shared<Snapshot>(*latest), {}}, problem, options);
    }
    spec.devices = changes.devices.empty() ? devicesOrAuto(spec.devices) : changes.devices;
    const EngineOptions engine{.recording = Recording{options.runFile, Recording::Start::resume},
                               .cluster = options.cluster};
    return conclude(search(spec, problem, engine), problem, options);
}

int serveCommand(Cluster* cluster) {
    catchInterrupts();
    LineChannel channel = LineChannel::standardStreams();
    serve(channel, cluster, wasInterrupted);
    return 0;
}

}  // namespace heuriscope
