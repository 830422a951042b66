#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <iostream>

#include "app/cli/commands.hpp"
#include "app/cli/report.hpp"
#include "engine/io/files.hpp"
#include "engine/io/instance_loader.hpp"
#include "engine/io/tour_file.hpp"
#include "engine/run/engine_thread.hpp"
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
        std::cerr << (terminal_ ? kClearLine + line : line + '\n');
    }

private:
    static constexpr const char* kClearLine = "\r\x1b[K";

    std::optional<Reference> reference_;
    bool terminal_ = stderrIsTerminal();
    Clock::time_point shown_;
};

EngineStatus search(const RunSpec& spec, const RoutingProblem& problem,
                    const std::optional<Reference>& reference) {
    std::signal(SIGINT, noteInterrupt);
    std::signal(SIGTERM, noteInterrupt);
    ProgressLine progress(reference);
    EngineThread engine(spec, problem);
    while (!engine.waitForEnd(std::chrono::milliseconds(20))) {
        if (interrupted) engine.stop();
        if (const auto snapshot = engine.status().snapshot) progress.show(*snapshot);
    }
    return engine.status();
}

Json resultJson(const Snapshot& result, const std::optional<Reference>& reference) {
    Json json = costJson(result.bestCost, reference);
    json["iterations"] = result.iterations;
    json["evaluations"] = result.evaluations;
    json["seconds"] = result.seconds;
    json["setup_seconds"] = result.setupSeconds;
    json["stop_reason"] = nameIn(kStopReasonNames, result.stopReason.value());
    for (const DeviceUsage& usage : result.devices) {
        json["devices"].push_back(usage.info.id());
        json["timing"].push_back({{"device", usage.info.id()},
                                  {"name", usage.info.name},
                                  {"kernel_seconds", usage.kernelSeconds},
                                  {"copy_seconds", usage.copySeconds},
                                  {"idle_seconds", usage.idleSeconds},
                                  {"memory_bytes", usage.bytesAllocated}});
    }
    json["spec"] = toJson(result.spec);
    json["tour"] = result.best;
    return json;
}

std::string searchText(const Snapshot& result) {
    const DeviceInfo& device = result.devices.front().info;
    return fmt::format(
        "search     {}, seed {}, on {} ({})\nwork       {} iterations, {:.3g} moves in {:.2f} s, after "
        "{:.2f} s "
        "of set-up\nended      {}\n",
        result.spec.algorithm, result.spec.seed, device.id(), device.name, result.iterations,
        static_cast<double>(result.evaluations), result.seconds, result.setupSeconds,
        describe(result.stopReason.value()));
}

}  // namespace

int solveCommand(RunSpec spec, const std::string& tourOut, Output output) {
    validate(spec);
    spec = withDefaultStop(std::move(spec));
    const RoutingProblem problem = makeProblem(spec, loadInstance(spec.instance));
    const std::optional<Reference> reference = referenceFor(problem);
    if (!tourOut.empty()) requireWritable(tourOut);
    if (spec.devices == "auto" && surveyGpus().gpus.empty()) {
        std::cerr << "Searching on the CPU, as " << surveyGpus().whyNone << ".\n";
    }

    const EngineStatus status = search(spec, problem, reference);
    // What was found is reported first, so that a failed device or a full disk does not lose it.
    if (const auto& result = status.snapshot) {
        std::cout << (output == Output::json
                          ? dumpJson(resultJson(*result, reference)) + '\n'
                          : costText(problem, result->bestCost, reference) + searchText(*result))
                  << std::flush;
        if (!tourOut.empty()) writeFile(tourOut, formatTour(problem, result->best));
    }
    if (status.failure) status.failure->raise();
    if (!status.snapshot) throw Cancelled();
    return 0;
}

}  // namespace heuriscope
