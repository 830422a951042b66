#include "app/cli/search.hpp"

#include <iostream>

#include "app/cli/interrupts.hpp"
#include "app/cli/progress_line.hpp"
#include "app/cli/report.hpp"
#include "engine/scripts/script_problem.hpp"
#include "engine/storage/files.hpp"
#include "engine/storage/instances/route_export.hpp"
#include "engine/storage/runs/run_writer.hpp"

namespace heuriscope {
namespace {

void requireTourOut(const Problem& problem, const SearchOptions& options) {
    const std::string& tourOut = options.tourOut;
    if (tourOut.empty()) return;
    if (problem.as<RoutingProblem>() == nullptr)
        throw InputError("a function has no tour to save; --json gives its best point");
    requireRouteFormat(*problem.as<RoutingProblem>(), tourOut);
    if (!options.runFile.empty()) requireApartFromRunFile(tourOut, options.runFile);
    requireWritable(tourOut);
}

EngineStatus search(const Session& session, Cluster* cluster) {
    const Problem& problem = session.problem();
    catchInterrupts();
    if (session.spec().devices == "auto" && !namesScript(session.spec().algorithm) &&
        surveyGpus().gpus.empty())
        std::cerr << "Searching on the CPU, as " << surveyGpus().whyNone << ".\n";
    if (problem.as<RoutingProblem>() != nullptr) std::cerr << noticesText(*problem.as<RoutingProblem>());
    ProgressLine progress(referenceOf(problem));
    const auto engine = session.start({.cluster = cluster, .findsBound = true});
    for (std::size_t warned = 0; !engine->waitForEnd(std::chrono::milliseconds(20));) {
        const EngineStatus status = engine->status();
        // A pipe may close at the first line, and set-up has no route to save yet.
        if (wasInterrupted() || (status.snapshot && lostReader())) engine->stop();
        for (; warned < status.warnings.size(); ++warned)
            std::cerr << status.warnings[warned] << ", and the search goes on.\n";
        progress.show(status);
    }
    progress.show(engine->status());
    return engine->status();
}

std::string meaningOfBest(const Problem& problem, const Snapshot& result) try {
    return meaningOf(problem, result.best.x);
} catch (const InputError& error) {
    std::cerr << "Warning: " << error.what() << '\n';  // The result stands without it.
    return {};
}

int conclude(const EngineStatus& status, const Problem& problem, const SearchOptions& options) {
    const RoutingProblem* routing = problem.as<RoutingProblem>();
    const std::optional<Reference> reference = referenceOf(problem);
    // What was found is reported first, so that a failed device or a full disk does not lose it.
    if (const auto& result = status.snapshot) {
        const std::string meaning = status.failure ? "" : meaningOfBest(problem, *result);
        if (options.output == Output::json) {
            Json json = resultJson(problem, *result, reference);
            if (!meaning.empty()) json["solution"] = meaning;
            std::cout << dumpJson(json) << '\n' << std::flush;
        } else {
            std::cout << resultText(problem, *result, reference)
                      << (meaning.empty() ? "" : "solution  " + meaning + '\n') << std::flush;
        }
        if (!options.tourOut.empty())
            writeOutput(options.tourOut, formatRoute(*routing, result->best.tour, options.tourOut));
    }
    if (status.failure) status.failure->raise();
    if (!status.snapshot) throw Cancelled();
    if (!status.warnings.empty()) throw std::runtime_error(status.warnings.back());
    requireSolution(problem, *status.snapshot);
    return 0;
}

}  // namespace

int runSession(const Session& session, const SearchOptions& options) {
    requireTourOut(session.problem(), options);
    const std::optional<Snapshot>& finished = session.finished();
    return conclude(finished ? EngineStatus{Phase::ended, std::make_shared<Snapshot>(*finished), {}}
                             : search(session, options.cluster),
                    session.problem(), options);
}

}  // namespace heuriscope
