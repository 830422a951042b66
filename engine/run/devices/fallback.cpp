#include "engine/run/devices/fallback.hpp"

#include <algorithm>
#include <numeric>

#include "engine/problems/routing/fixed_paths.hpp"
#include "engine/routing/construction.hpp"

namespace heuriscope {
namespace {

/// Orders cities along a Hilbert curve that splits at medians, and runs in the direction `along`.
void sortAlongHilbertCurve(std::span<City> cities, const std::vector<Point>& points, Point along,
                           Point across) {
    if (cities.size() < 2) return;
    const auto halve = [&](std::span<City> part, Point axis) {
        const std::size_t half = part.size() / 2;
        std::ranges::nth_element(part, part.begin() + static_cast<std::ptrdiff_t>(half), {}, [&](City city) {
            return points[city].x * axis.x + points[city].y * axis.y;
        });
        return std::pair(part.first(half), part.subspan(half));
    };
    const Point back{-along.x, -along.y};
    const Point down{-across.x, -across.y};
    const auto [early, late] = halve(cities, along);
    const auto [first, second] = halve(early, across);
    const auto [third, fourth] = halve(late, down);
    sortAlongHilbertCurve(first, points, across, along);
    sortAlongHilbertCurve(second, points, along, across);
    sortAlongHilbertCurve(third, points, along, across);
    sortAlongHilbertCurve(fourth, points, down, back);
}

Tour quickTour(const RoutingProblem& problem) {
    // For a matrix that is one pass over what has been read already.
    if (problem.instance().norm == Norm::matrix) return nearestNeighbourTour(problem, {});
    Tour tour(problem.size());
    std::iota(tour.begin(), tour.end(), kDepot);
    sortAlongHilbertCurve(tour, problem.instance().points, {1, 0}, {0, 1});
    return tour;
}

Slice quickResult(const SearchSetup& setup) {
    Solution best;
    if (const auto* function = setup.problem.as<FunctionProblem>()) {
        for (const auto& [lower, upper] : function->bounds()) best.x.push_back(std::midpoint(lower, upper));
        if (!setup.startPoint.empty()) best.x = setup.startPoint;
        for (int at = 0; at < function->dimension(); ++at) best.x[at] = function->valueOfGene(at, best.x[at]);
        if (!std::isfinite(function->score(best.x))) best.x.clear();
    } else {
        const auto& routing = setup.problem.get<RoutingProblem>();
        best.tour = setup.start.empty() ? FixedPaths(routing).repaired(quickTour(routing)) : setup.start;
    }
    return {{}, kInfiniteCost, best, best.tour};  // No search has given it a cost.
}

class Fallback final : public Deployment {
public:
    explicit Fallback(const SearchSetup& setup) : result_(quickResult(setup), setup.parameters) {}

    Search& search() override { return result_; }
    std::vector<DeviceReport> takeReports() override { return {{wholeCpu(), 1, 0, {}}}; }
    void describe(RunSpec& /*spec*/) const override {}

private:
    FixedResult result_;
};

}  // namespace

std::unique_ptr<Deployment> deployFallback(const SearchSetup& setup) {
    return std::make_unique<Fallback>(setup);
}

}  // namespace heuriscope
