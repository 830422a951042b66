#include "engine/study/curve_csv.hpp"

#include <fmt/core.h>

namespace heuriscope {
namespace {

/// Calls `visit(seed, curve, isOwn)`. The run's own seed is among its repeats too, and comes only once.
template <class Visit>
void forEachSeed(const CurvesOfRun& curves, Visit visit) {
    visit(curves.run->spec.seed, curves.run->curve.points(), true);
    for (const Repeat& repeat : curves.repeats) {
        if (repeat.seed != curves.run->spec.seed) visit(repeat.seed, repeat.curve, false);
    }
}

}  // namespace

std::string curvesAsCsv(const std::vector<CurvesOfRun>& runs) {
    std::string csv =
        "run,problem,algorithm,seed,iteration,evaluations,seconds,best,lowest,mean,highest,hardware\n";
    for (const CurvesOfRun& curves : runs) {
        const std::string names = fmt::format("{},{},{}", csvText(curves.title),
                                              csvText(curves.problem.name()), curves.run->spec.algorithm);
        const std::string hardware = csvText(hardwareOf(curves.run->devices));
        const double offset =
            curves.problem.function() != nullptr ? curves.problem.function()->valueOfScore(0) : 0;
        forEachSeed(curves, [&](std::uint64_t seed, const std::vector<CurvePoint>& points, bool isOwn) {
            for (const CurvePoint& point : points) {
                csv += fmt::format("{},{},{},{},{},{},", names, seed, point.iteration, point.evaluations,
                                   point.seconds, point.best + offset);
                csv += isOwn ? fmt::format("{},{},{},", point.lowest + offset, point.mean + offset,
                                           point.highest + offset)
                             : ",,,";
                csv += hardware + '\n';
            }
        });
    }
    return csv;
}

std::string curvesForIohAnalyzer(const std::vector<CurvesOfRun>& runs) {
    std::string csv = "evaluation_counter,function_value,function_id,algorithm_id,dimension,run_id\n";
    int runId = 0;
    for (const CurvesOfRun& curves : runs) {
        const RoutingProblem* routing = curves.problem.routing();
        const std::string name = curves.problem.name();
        const std::string function =
            routing != nullptr ? name + " " + std::string(nameIn(kObjectiveNames, routing->objective()))
                               : name.substr(0, name.rfind(':'));
        const std::string names =
            fmt::format("{},{},{}", csvText(function), csvText(curves.title + sharingOf(curves.run->devices)),
                        routing != nullptr ? routing->size() : curves.problem.function()->dimension());
        forEachSeed(curves,
                    [&](std::uint64_t /*seed*/, const std::vector<CurvePoint>& points, bool /*isOwn*/) {
                        ++runId;
                        for (const CurvePoint& point : points)
                            csv += fmt::format("{},{},{},{}\n", point.evaluations, point.best, names, runId);
                    });
    }
    return csv;
}

}  // namespace heuriscope
