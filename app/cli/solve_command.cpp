#include "app/cli/search.hpp"
#include "engine/run/recording/resume.hpp"

namespace heuriscope {

int solveCommand(RunSpec spec, const std::string& record, const std::string& tourOut, Output output) {
    validate(spec);
    spec = withDefaultStop(std::move(spec));
    const Problem problem = loadProblem(spec);
    requireTourOut(problem, tourOut);
    EngineOptions options;
    if (!record.empty()) options.recording = {record};
    return conclude(search(spec, problem, options), problem, tourOut, output);
}

int resumeCommand(const std::string& path, const RunSpec& changes, const std::string& tourOut,
                  Output output) {
    std::optional<RunFile> file(path);
    file->verify();
    RunSpec spec = file->spec();
    const Problem problem = file->problem();
    std::optional<Snapshot> latest = file->latest(problem);
    file.reset();
    if (changes.stop != StopRules{}) spec.stop = changes.stop;
    spec = withDefaultStop(std::move(spec), (latest ? latest->seconds : 0) + kDefaultSeconds);
    validate(spec);
    requireTourOut(problem, tourOut);
    if (const auto reason = latest ? reasonToStay(*latest, spec.stop) : std::nullopt) {
        latest->stopReason = reason;
        return conclude({Phase::ended, std::make_shared<Snapshot>(*latest), {}}, problem, tourOut, output);
    }
    spec.devices = changes.devices.empty() ? devicesOrAuto(spec.devices) : changes.devices;
    return conclude(search(spec, problem, {.recording = Recording{path, Recording::Start::resume}}), problem,
                    tourOut, output);
}

}  // namespace heuriscope
