#include "app/cli/search.hpp"

#include <iostream>

#include "app/cli/interrupts.hpp"
#include "app/cli/progress_line.hpp"
#include "app/cli/report.hpp"
#include "engine/cluster/engines.hpp"
#include "engine/io/files.hpp"
#include "engine/io/route_export.hpp"
#include "engine/run/recording/run_writer.hpp"

namespace heuriscope {

void requireTourOut(const Problem& problem, const SearchOptions& options) {
    const std::string& tourOut = options.tourOut;
    if (tourOut.empty()) return;
    if (problem.routing() == nullptr)
        throw InputError("a function has no tour to save; --json gives its best point");
    requireRouteFormat(*problem.routing(), tourOut);
    if (!options.runFile.empty()) requireApartFromRunFile(tourOut, options.runFile);
    requireWritable(tourOut);
}

EngineStatus search(const RunSpec& spec, const Problem& problem, const EngineOptions& options) {
    catchInterrupts();
    if (spec.devices == "auto" && surveyGpus().gpus.empty())
        std::cerr << "Searching on the CPU, as " << surveyGpus().whyNone << ".\n";
    if (problem.routing() != nullptr) std::cerr << noticesText(*problem.routing());
    ProgressLine progress(referenceOf(problem));
    const auto engine = startEngine(spec, problem, options);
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

int conclude(const EngineStatus& status, const Problem& problem, const SearchOptions& options) {
    const RoutingProblem* routing = problem.routing();
    const std::optional<Reference> reference = referenceOf(problem);
    // What was found is reported first, so that a failed device or a full disk does not lose it.
    if (const auto& result = status.snapshot) {
        std::cout << (options.output == Output::json
                          ? dumpJson(resultJson(problem, *result, reference)) + '\n'
                          : resultText(problem, *result, reference))
                  << std::flush;
        if (!options.tourOut.empty())
            writeOutput(options.tourOut, formatRoute(*routing, result->best, options.tourOut));
    }
    if (status.failure) status.failure->raise();
    if (!status.snapshot) throw Cancelled();
    if (!status.warnings.empty()) throw std::runtime_error(status.warnings.back());
    requireSolution(problem, *status.snapshot);
    return 0;
}

}  // namespace heuriscope
