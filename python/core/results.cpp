#include "python/core/results.hpp"

#include "app/cli/report.hpp"
#include "engine/problems/routing/collapse.hpp"
#include "engine/problems/routing/map_layout.hpp"
#include "engine/storage/files.hpp"
#include "engine/storage/instances/route_export.hpp"
#include "engine/storage/runs/run_writer.hpp"

namespace heuriscope::python {
namespace {

/// In the order of CURVE_COLUMNS.
nb::object curveOf(const Problem& problem, const Curve& curve) {
    const auto* function = problem.as<FunctionProblem>();
    // A test function's curve holds errors.
    const double least = function != nullptr ? function->leastValue().value_or(0) : 0;
    std::vector<double> rows;
    for (const CurvePoint& point : curve.points())
        rows.insert(rows.end(), {static_cast<double>(point.iteration), static_cast<double>(point.evaluations),
                                 point.seconds, least + point.best, least + point.lowest, least + point.mean,
                                 least + point.highest});
    return matrixOf(std::move(rows), 7);
}

/// Where to draw each city.
nb::object mapOf(const Instance& instance) {
    std::vector<double> rows;
    for (const Point& place : layOut(instance).points) rows.insert(rows.end(), {place.x, place.y});
    return matrixOf(std::move(rows), 2);
}

}  // namespace

nb::dict resultOf(const Problem& problem, const EngineStatus& status) {
    Snapshot run = *status.snapshot;
    const bool hasEnded = run.stopReason.has_value();
    if (!hasEnded) run.stopReason = StopReason::user;
    Json info = resultJson(problem, run, referenceOf(problem));
    if (!hasEnded) info["stop_reason"] = nullptr;

    nb::dict result;
    result["problem"] = dumpJson(problem->name());
    result["curve"] = curveOf(problem, run.curve);
    std::vector<std::string> warnings = status.warnings;
    warnings.push_back(status.notice);
    if (status.failure) warnings.push_back(status.failure->message);
    if (const auto* routing = problem.as<RoutingProblem>()) {
        const Provenance& read = routing->instance().provenance;
        warnings.insert(warnings.end(), read.notices.begin(), read.notices.end());
        for (const std::string& line : read.leftOut) warnings.push_back("Left out: " + line);
        warnings.push_back(collapseWarning(*routing));
        result["arrivals"] = matrixOf(routing->arrivalTimes(run.best.tour), 1);
        // A matrix's takes too long to make unasked.
        if (routing->instance().norm != Norm::matrix) result["map"] = mapOf(routing->instance());
        result["names"] = dumpJson(routing->instance().names);
    }
    std::erase(warnings, "");
    result["warnings"] = dumpJson(warnings);
    result["info"] = dumpJson(info);
    return result;
}

nb::dict readRun(const std::string& path) {
    const RunFile file(path);
    file.verify();
    const Problem problem = file.problem();
    const std::optional<Snapshot> latest = file.latest(problem);
    if (!latest) throw InputError(printable(path) + ": its run was killed during set-up, and has no result");
    return resultOf(problem, {Phase::ended, std::make_shared<Snapshot>(*latest), {}});
}

nb::object readMap(const std::string& runFile) {
    return mapOf(RunFile(runFile).problem().get<RoutingProblem>().instance());
}

void exportRun(const std::string& runFile, const std::string& path) {
    if (path.ends_with(kRunFileEnding)) return copyRunFile(runFile, path);
    const RunFile file(runFile);
    const Problem problem = file.problem();
    const auto* routing = problem.as<RoutingProblem>();
    if (routing == nullptr) throw InputError("a function has no route to save; save it as .hsrun or .json");
    writeOutput(path, formatRoute(*routing, file.latest(problem).value().best.tour, path));
}

}  // namespace heuriscope::python
