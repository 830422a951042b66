#include "engine/routing/moves/cost_model.hpp"

#include <algorithm>
#include <limits>

#include "engine/device/cpu_device.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

// Beyond this a table costs more to fill and to miss in the cache than it saves.
constexpr int kLargestTable = 3000;
// A CPU reads a table that fits its caches faster than it takes roots.
constexpr int kLargestCpuTableOverGrid = 1100;

std::optional<int> halvesUp(Rounding rounding) {
    switch (rounding) {
        case Rounding::floor: return 0;
        case Rounding::nearest: return 1;
        case Rounding::ceil: return 2;
        default: return std::nullopt;
    }
}

bool fitsGrid(const RoutingProblem& problem) {
    const auto isWhole = [](const Point& p) {
        return p.x == std::floor(p.x) && p.y == std::floor(p.y) && p.z == 0;
    };
    return !problem.hasAmendments() && problem.distance().norm == Norm::euclidean &&
           halvesUp(problem.distance().rounding) && problem.distanceBound() <= GridMetric::kLongestDistance &&
           std::ranges::all_of(problem.instance().points, isWhole);
}

GridMetric uploadGrid(const RoutingProblem& problem, Device& device) {
    const Point origin = boundsOf(problem.instance().points).low;
    std::vector<GridMetric::Site> sites;
    for (const Point& point : problem.instance().points) {
        sites.push_back({static_cast<float>(point.x - origin.x), static_cast<float>(point.y - origin.y)});
    }
    return {device.upload("upload cities", sites), halvesUp(problem.distance().rounding).value()};
}

TableMetric uploadTable(const RoutingProblem& problem, Device& device) {
    const int size = problem.size();
    const RuleMetric metric(problem);
    std::vector<std::int32_t> table(static_cast<std::size_t>(size) * size);
    parallelFor(usableCores(), size, [&](City from) {
        std::int32_t* row = &table[static_cast<std::size_t>(from) * size];
        for (City to = 0; to < size; ++to) row[to] = static_cast<std::int32_t>(metric(from, to));
    });
    return {device.upload("upload distances", table), size};
}

RuleMetric uploadRule(const RoutingProblem& problem, Device& device) {
    RuleMetric metric(problem);
    metric.rule.points = device.upload("upload cities", problem.instance().points);
    std::vector<double> weights = problem.instance().weights;
    for (double& weight : weights) weight = std::fmin(weight, metric.longest);
    metric.rule.weights = device.upload("upload distances", weights);
    if (const Amendment*& amendments = metric.rule.amendments; amendments != nullptr)
        amendments = device.upload("upload cities", std::vector(amendments, amendments + problem.size()));
    return metric;
}

}  // namespace

bool canUse(MetricKind kind, const RoutingProblem& problem) {
    if (kind == MetricKind::rule) return true;
    if (problem.edgeWeights().customers != nullptr) return false;
    if (kind == MetricKind::grid) return fitsGrid(problem);
    return problem.distanceBound() * problem.scale() <= std::numeric_limits<std::int32_t>::max() &&
           (problem.size() <= kLargestTable || problem.distance().norm == Norm::matrix);
}

MetricKind fastestMetric(const RoutingProblem& problem, Backend backend) {
    const bool prefersTable = backend == Backend::cpu && problem.size() <= kLargestCpuTableOverGrid;
    if (!prefersTable && canUse(MetricKind::grid, problem)) return MetricKind::grid;
    return canUse(MetricKind::table, problem) ? MetricKind::table : MetricKind::rule;
}

CostModel hostCostModel(const RoutingProblem& problem) {
    CostModel model;
    model.shape = problem.isLatency() ? Shape::latency : Shape::length;
    model.weights = problem.edgeWeights();
    if (!problem.isSymmetric() || model.weights.customers != nullptr) model.shape = Shape::directed;
    model.size = problem.size();
    model.rule = RuleMetric(problem);
    return model;
}

CostModel uploadCostModel(const RoutingProblem& problem, MetricKind kind, Device& device) {
    CostModel model = hostCostModel(problem);
    model.kind = kind;
    model.rule = {};
    if (const int*& customers = model.weights.customers; customers != nullptr)
        customers = device.upload("upload cities", std::vector(customers, customers + model.size));
    switch (kind) {
        case MetricKind::grid: model.grid = uploadGrid(problem, device); break;
        case MetricKind::table: model.table = uploadTable(problem, device); break;
        case MetricKind::rule: model.rule = uploadRule(problem, device); break;
    }
    return model;
}

}  // namespace heuriscope
