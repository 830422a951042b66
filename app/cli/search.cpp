#include "app/cli/search.hpp"

#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <iostream>

#include "app/cli/report.hpp"
#include "engine/cluster/engines.hpp"
#include "engine/io/files.hpp"
#include "engine/io/route_export.hpp"
#include "engine/problem/collapse.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

std::atomic<bool> interrupted = false;

void noteInterrupt(int /*signal*/) {
    interrupted = true;
}

/// One line on stderr: rewritten in place on a terminal, and added once a second to a log.
class ProgressLine {
public:
    explicit ProgressLine(std::optional<Reference> reference) : reference_(std::move(reference)) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (terminal_) std::cerr << kClearLine;
    }

    void show(const Snapshot& snapshot) {
        if (secondsSince(shown_) < (terminal_ ? 0.1 : 1.0)) return;
        shown_ = Clock::now();
        std::string line = fmt::format("{:6.1f} s  iteration {}  best {}", snapshot.seconds,
                                       snapshot.iterations, snapshot.bestCost.text());
        if (reference_) line += fmt::format("  gap {:+.3f}%", reference_->gapPercent(snapshot.bestCost.real));
        if (snapshot.error) line += fmt::format("  error {:.4g}", *snapshot.error);
        std::cerr << (terminal_ ? kClearLine + line : line + '\n');
    }

private:
    static constexpr const char* kClearLine = "\r\x1b[K";

    std::optional<Reference> reference_;
    bool terminal_ = stderrIsTerminal();
    Clock::time_point shown_;
};

std::optional<Reference> referenceOf(const Problem& problem) {
    return problem.routing() != nullptr ? referenceFor(*problem.routing()) : std::nullopt;
}

Json resultJson(const Problem& problem, const Snapshot& result, const std::optional<Reference>& reference) {
    const FunctionProblem* function = problem.function();
    Json json = function != nullptr ? functionJson(*function, result) : costJson(result.bestCost, reference);
    json["iterations"] = result.iterations;
    json["evaluations"] = result.evaluations;
    json["seconds"] = result.seconds;
    json["setup_seconds"] = result.setupSeconds;
    json["stop_reason"] = nameIn(kStopReasonNames, result.stopReason.value());
    for (const DeviceUsage& usage : result.devices) {
        json["devices"].push_back(usage.info.id());
        json["timing"].push_back({{"device", usage.info.id()},
                                  {"name", usage.info.name},
                                  {"host", usage.info.host.empty() ? Json() : Json(usage.info.host)},
                                  {"shared", usage.info.shared},
                                  {"kernel_seconds", usage.kernelSeconds},
                                  {"copy_seconds", usage.copySeconds},
                                  {"idle_seconds", usage.idleSeconds},
                                  {"exchange_seconds", usage.exchangeSeconds},
                                  {"waiting_seconds", usage.waitingSeconds},
                                  {"memory_bytes", usage.bytesAllocated}});
    }
    json["spec"] = toJson(result.spec);
    if (function != nullptr) {
        json["x"] = result.x.empty() ? Json() : Json(result.x);
    } else {
        json["tour"] = result.best;
    }
    return json;
}

std::string resultText(const Problem& problem, const Snapshot& result,
                       const std::optional<Reference>& reference) {
    std::string devices = result.spec.devices + " (" + hardwareOf(result.devices) + ")";
    if (const auto sync = result.spec.sync)
        devices += fmt::format(
            "\nislands    split {}, {}", result.spec.split,
            *sync > 0 ? fmt::format("exchanging every {} iterations", *sync) : "never exchanging");
    const std::string found = problem.function() != nullptr
                                  ? functionText(*problem.function(), result)
                                  : costText(*problem.routing(), result.bestCost, reference);
    return found + fmt::format(
                       "search     {}, seed {}, on {}\n"
                       "work       {} iterations, {:.3g} evaluations in {:.2f} s, after {:.2f} s of set-up\n"
                       "ended      {}\n",
                       result.spec.algorithm, result.spec.seed, devices, result.iterations,
                       static_cast<double>(result.evaluations), result.seconds, result.setupSeconds,
                       describe(result.stopReason.value()));
}

}  // namespace

void requireTourOut(const Problem& problem, const std::string& tourOut) {
    if (tourOut.empty()) return;
    if (problem.routing() == nullptr)
        throw InputError("a function has no tour to save; --json gives its best point");
    requireRouteFormat(*problem.routing(), tourOut);
    requireWritable(tourOut);
}

void warnOfCollapse(const RoutingProblem& problem) {
    if (const std::string warning = collapseWarning(problem); !warning.empty())
        std::cerr << "Warning: " << warning << '\n';
}

InterruptToken::InterruptToken()
    : listener_([this](const std::stop_token& over) {
          while (!over.stop_requested() && !interrupted)
              std::this_thread::sleep_for(std::chrono::milliseconds(20));
          source_.request_stop();
      }) {
    catchInterrupts();
}

void catchInterrupts() {
    std::signal(SIGINT, noteInterrupt);
    std::signal(SIGTERM, noteInterrupt);
}

bool wasInterrupted() {
    return interrupted;
}

EngineStatus search(const RunSpec& spec, const Problem& problem, const EngineOptions& options) {
    if (spec.devices == "auto" && surveyGpus().gpus.empty())
        std::cerr << "Searching on the CPU, as " << surveyGpus().whyNone << ".\n";
    if (problem.routing() != nullptr) warnOfCollapse(*problem.routing());
    catchInterrupts();
    ProgressLine progress(referenceOf(problem));
    const auto engine = startEngine(spec, problem, options);
    for (std::size_t warned = 0; !engine->waitForEnd(std::chrono::milliseconds(20));) {
        if (interrupted) engine->stop();
        const EngineStatus status = engine->status();
        for (; warned < status.warnings.size(); ++warned)
            std::cerr << status.warnings[warned] << ", and the search goes on.\n";
        if (status.snapshot) progress.show(*status.snapshot);
    }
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
            writeFile(options.tourOut, formatRoute(*routing, result->best, options.tourOut));
    }
    if (status.failure) status.failure->raise();
    if (!status.snapshot) throw Cancelled();
    if (!status.warnings.empty()) throw std::runtime_error(status.warnings.back());
    if (routing == nullptr && status.snapshot->x.empty())
        throw InputError(
            "the formula had no finite value at any point that was tried; check it and its bounds");
    return 0;
}

}  // namespace heuriscope
