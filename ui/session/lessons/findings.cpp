#include "ui/session/lessons/findings.hpp"

#include <QLineF>
#include <algorithm>
#include <numeric>

#include "engine/study/report/speedup_timings.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

Finding counted(std::int64_t count) {
    return {static_cast<double>(count), grouped(count)};
}

/// To two digits, or whole.
Finding roughly(double value, const QString& unit = {}) {
    return {value, (value < 10 ? QString::number(value, 'g', 2) : grouped(std::llround(value))) + unit};
}

/// Pairs of edges that cross on the map.
int crossingsOf(const Scene& scene, const Tour& tour) {
    const auto& points = scene.loaded->layout.points;
    const int edges = countedEdges(scene.routing());
    const auto edgeAt = [&](int at) {
        const Point& from = points[tour[at]];
        const Point& to = points[tour[(at + 1) % tour.size()]];
        return QLineF(from.x, from.y, to.x, to.y);
    };
    int crossings = 0;
    for (int one = 0; one < edges; ++one) {
        const int end = one == 0 ? std::min(edges, static_cast<int>(tour.size()) - 1) : edges;
        for (int other = one + 2; other < end; ++other)
            crossings +=
                edgeAt(one).intersects(edgeAt(other), nullptr) == QLineF::BoundedIntersection ? 1 : 0;
    }
    return crossings;
}

void addRouteFindings(Findings& found, const Scene& scene, const Tour& tour) {
    constexpr std::size_t kMostCitiesForCrossings = 1000;
    const RoutingProblem& problem = scene.routing();
    const auto waitOf = [&problem](const Tour& route) {
        const std::vector<double> arrivals = problem.arrivalTimes(route);
        return std::accumulate(arrivals.begin(), arrivals.end() - 1, 0.0);
    };
    double wait = waitOf(tour);
    if (problem.objective() == Objective::tsp && problem.isSymmetric()) {
        Tour turned = tour;
        std::reverse(turned.begin() + 1, turned.end());
        wait = std::min(wait, waitOf(turned));
    }
    for (const auto& [name, value] : {std::pair{"length", problem.arrivalTimes(tour).back()},
                                      {"wait", wait},
                                      {"mean-wait", wait / std::max(problem.size() - 1, 1)}})
        found[name] = {value, costText(scene, value)};
    if (tour.size() <= kMostCitiesForCrossings) found["crossings"] = counted(crossingsOf(scene, tour));
}

void addGpuFindings(Findings& found, const SpeedupTimings& timings, const Report& report) {
    const SpeedupPlan& plan = timings.plan;
    const auto gpu = std::ranges::find(plan.compared, 1, &SpeedupPlan::Platform::gpus);
    const auto times = gpu != plan.compared.end() ? timings.times(*gpu).points : std::vector<Chart::Point>();
    const bool isTimed = std::ssize(times) > plan.largest();
    found["gpus"] = counted(isTimed ? std::ssize(plan.study.gpus) : 0);
    if (!isTimed) return;
    found["small-gpu-time"] = roughly(1000 * times.front().y, "\u00A0µs");
    found["gpu-time"] = roughly(1000 * times.back().y, "\u00A0µs");
    if (const auto gain = timings.gain({plan.largest()}, *gpu, plan.compared.front()))
        found["gpu-speedup"] = roughly(gain->value);
    const auto overCores = timings.gains(*gpu, plan.scalings.front().back()).points;
    if (!overCores.empty()) found["gpu-over-cores"] = roughly(overCores.back().y);
    found["gpu-wins"] =
        counted(std::ranges::count_if(overCores, [](const Chart::Point& point) { return point.y >= 1; }));
    const auto quality = qualitySpeedup(timings).series[gpu - plan.compared.begin() - 1].points;
    if (!quality.empty()) found["gpu-quality"] = roughly(std::ranges::max(quality, {}, &Chart::Point::y).y);
    // The figure's own mark, so that the text and the figure cannot differ.
    if (const auto& mark = report.charts.front().mark)
        found["break-even"] = {mark->x, toQString(shortNumber(mark->x, 2))};
}

void addCpuFindings(Findings& found, const SpeedupTimings& timings) {
    const SpeedupPlan& plan = timings.plan;
    const SpeedupPlan::Platform& core = plan.compared.front();
    const auto& scaling = plan.scalings.front();
    if (const auto times = timings.times(core).points; std::ssize(times) > plan.largest()) {
        found["small-core-time"] = roughly(1000 * times.front().y, "\u00A0µs");
        found["core-time"] = roughly(1000 * times.back().y, "\u00A0µs");
    }
    std::vector<double> threads;
    std::vector<double> speedups;
    for (const SpeedupPlan::Platform& platform : scaling) {
        const auto gain = timings.gain({plan.largest()}, platform, core);
        if (!gain) return;
        threads.push_back(timings.processors({plan.largest()}, platform));
        speedups.push_back(gain->value);
    }
    found["threads"] = counted(std::llround(threads.back()));
    found["cpu-speedup"] = roughly(speedups.back());
    if (const auto gain = timings.gain({0}, scaling.back(), core))
        found["small-cpu-speedup"] = roughly(gain->value);
    if (std::ranges::max(threads) < 2) return;
    constexpr double kLeastShare = 0.001;  // A fit of less is noise.
    const double serial = serialShare(threads, speedups);
    found["serial"] = {100 * serial, QString::number(100 * serial, 'f', 1) + "%"};
    if (serial >= kLeastShare && 1 / serial > std::ranges::max(speedups))
        found["limit"] = roughly(1 / serial);
}

}  // namespace

double costOf(const Snapshot& run) {
    return run.bestCost.error.value_or(run.bestCost.real);
}

QString costText(const Scene& scene, double cost) {
    if (scene.problem.as<RoutingProblem>() == nullptr) return formatError(cost);
    const Instance& instance = scene.routing().instance();
    const QString number = formatNumber(cost >= 100 ? std::round(cost) : cost);
    return isGeographic(instance.norm) ? number + QChar::Nbsp + distanceUnit(instance) : number;
}

Findings findingsOf(const Frame& frame) {
    const Scene& scene = *frame.scene;
    const Snapshot& run = *frame.snapshot;
    Findings found{{"cost", {costOf(run), costText(scene, costOf(run))}},
                   {"iterations", counted(run.iterations)},
                   {"evaluations", counted(run.evaluations)},
                   {"seconds", {run.seconds, formatSeconds(run.seconds)}}};
    if (const auto& curve = run.curve.points(); !curve.empty()) {
        found["first"] = {curve.front().best, costText(scene, curve.front().best)};
        found["last-gain"] =
            counted(std::ranges::find(curve, curve.back().best, &CurvePoint::best)->iteration);
        if (const double share = 100 * curve.back().population.diversity; scene.hasPopulation)
            found["diversity"] = {share, QString::number(share, 'f', share < 10 ? 1 : 0) + "%"};
    }
    if (!run.best.tour.empty()) addRouteFindings(found, scene, run.best.tour);
    return found;
}

Findings findingsOf(const StudyProgress& progress) {
    Findings found{{"hardware", {NAN, toQString(hardwareNote(progress.outcomes))}}};
    if (progress.study.kind != StudyKind::speedup) return found;
    const SpeedupTimings timings(progress.study, progress.outcomes);
    found["sizes"] = counted(timings.plan.largest() + 1);
    found["smallest"] = counted(std::llround(timings.sizes.places.front()));
    found["largest"] = counted(std::llround(timings.sizes.places.back()));
    addCpuFindings(found, timings);
    addGpuFindings(found, timings, progress.report);
    return found;
}

}  // namespace heuriscope::ui
