#include "engine/routing/edge_assembly/starting_tour.hpp"

#include "engine/routing/contraction.hpp"
#include "engine/routing/edge_assembly/edge_assembly.hpp"
#include "engine/routing/edge_assembly/progress.hpp"
#include "engine/routing/tours/greedy_tour.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

/// One population, sized for about a second of one core. If that is cut short, its best so far.
Tour evolveBriefly(const RoutingProblem& problem, const std::stop_token& cancel) {
    const eax::LocalProblem local(problem, cancel);
    constexpr int kFewestCitiesForThreads = 2000;
    CpuDevice cpu(selectDevice(problem.size() < kFewestCitiesForThreads ? "cpu:1" : "cpu"));
    eax::EdgeAssembly population(local, cpu, std::clamp(80'000 / problem.size(), 2, 60), 1);
    std::int64_t number = 0;
    do {
        while (!population.build(0, number, {})) {
            if (cancel.stop_requested()) throw Cancelled();
        }
        ++number;
    } while (!population.isBuilt() && !cancel.stop_requested());
    population.countEdges();

    for (eax::Progress progress{0, eax::Stage::single}; progress.restarts == 0 && !cancel.stop_requested();) {
        const eax::Crossover crossover{progress.strategy(), 10, eax::Crossover::groupsFor(problem.size())};
        if (!population.cross(crossover, number, 0)) continue;
        ++number;
        progress.note(population.log(1), crossover.groupsUsed());
        if (progress.hasStalled()) progress = progress.next();
    }
    const std::vector<Cost> costs = population.costs();
    return local.toTour(population.orders(static_cast<int>(std::ranges::min_element(costs) - costs.begin())));
}

bool holdsLinks(const RoutingProblem& problem, const Tour& tour) {
    for (City before = tour.back(); const City city : tour) {
        const Amendment left = problem.amendment(before);
        const Amendment entered = problem.amendment(city);
        if ((left.isLink() && entered.one != before) || (entered.isLink() && left.one != city)) return false;
        before = city;
    }
    return true;
}

}  // namespace

Tour startingTour(const RoutingProblem& problem, const SparseGraph& graph, const std::stop_token& cancel) {
    Tour greedy = greedyEdgeTour(problem, HostModel(problem, MetricKind::rule), graph, usableCores(), cancel);
    std::ranges::rotate(greedy, std::ranges::find(greedy, kDepot));
    const std::optional<Contraction> clusters = Contraction::ofClusters(problem, greedy);
    if (!clusters) return greedy;
    Tour ordered = clusters->expand(evolveBriefly(clusters->problem(), cancel));
    const bool isShorter = problem.evaluate(ordered).real < problem.evaluate(greedy).real;
    return std::move(isShorter && holdsLinks(problem, ordered) ? ordered : greedy);
}

}  // namespace heuriscope
