#include "tests/support/recordings.hpp"

#include "engine/run/engine_thread.hpp"

namespace heuriscope::test {

Snapshot record(const RunSpec& spec, const Problem& problem, const Recording& recording) {
    const EngineThread engine(spec, problem, {.openSink = recordTo(recording)});
    engine.waitForEnd(std::chrono::minutes(5));
    const EngineStatus status = engine.status();
    if (status.failure) status.failure->raise();
    if (!status.warnings.empty()) throw InputError(status.warnings.back());
    return *status.snapshot;
}

void recordWithCheckpoint(const std::filesystem::path& path, const RunSpec& spec, const Problem& problem,
                          std::int64_t checkpointAt, std::int64_t killedAt) {
    RunWriter writer(path);
    writer.create(spec, problem);
    Run run(spec, problem);
    for (const std::int64_t at : {std::int64_t{0}, checkpointAt, killedAt}) {
        while (!run.ended() && run.iterations() < at) run.advance(at - run.iterations());
        run.observe(PopulationSample::kName);
        writer.write(run.snapshot(), true);
        if (at == checkpointAt) writer.write(run.iterations(), run.checkpoint());
    }
}

}  // namespace heuriscope::test
