#include "engine/algorithms/annealed_ils/recombination.hpp"

#include <algorithm>

#include "engine/algorithms/routing/descent.hpp"

namespace heuriscope {
namespace {

CpuDevice& hostOf(Device& device) {
    return dynamic_cast<CpuDevice&>(device.info().backend == Backend::cpu ? device
                                                                          : device.openCompanion(wholeCpu()));
}

/// About the iterations that a first descent takes from a greedy route.
std::int64_t iterationsToDescend(int size) {
    return 2 + size / 45;
}

}  // namespace

Recombination::Recombination(const SolverSetup& setup, const ParameterValues& parameters, Device& device,
                             SearchPool& pool, std::vector<City> neighbours, std::vector<Tour> firstRoutes)
    : device_(device),
      pool_(pool),
      distance_(setup.routing()),
      neighbours_(std::move(neighbours)),
      firstRoutes_(std::move(firstRoutes)),
      period_(parameters.whole("period")),
      firstDue_(iterationsToDescend(setup.routing().size())) {
    const Workshop workshop{distance_, neighbours_, hostOf(device)};
    recombiner_ = parameters.get<std::string>("recombine") == "breed" ? makeEdgeBreeder(workshop, setup.seed)
                                                                      : makeMerger(workshop);
}

std::int64_t Recombination::dueAfter(std::int64_t iteration) const {
    return iteration < firstDue_ ? firstDue_ : iteration + period_ - (iteration - firstDue_) % period_;
}

bool Recombination::proceed(std::int64_t iteration) {
    constexpr double kMostSeconds = 0.008;
    const auto began = Clock::now();
    if (!begun_) {
        const std::vector<Cost> costs = pool_.bestCosts();
        const auto best = std::ranges::min_element(costs);
        if (*best <= pool_.view().target) return true;
        std::vector<Tour> routes = pool_.bestRoutes();
        if (*best < championCost_) {
            championCost_ = *best;
            champion_ = routes[best - costs.begin()];
        }
        recombiner_->begin(std::move(routes), costs, iteration);
        if (recombiner_->isSpent()) {
            startAfresh(iteration);
            return true;
        }
    }
    begun_ = true;
    while (!recombiner_->proceed()) {
        if (secondsSince(began) > kMostSeconds) return false;
    }
    begun_ = false;
    pool_.reload(recombiner_->takeRoutes(), iteration);
    return true;
}

void Recombination::recall(Slice& slice) const {
    if (championCost_ > slice.bestCost) return;
    slice.bestCost = championCost_;
    slice.best = champion_;
}

void Recombination::startAfresh(std::int64_t iteration) {
    pool_.reload(firstRoutes_, iteration);
    const PoolView& view = pool_.view();
    const std::vector<std::byte> awake = allCitiesWaiting(view.model.size);
    for (int search = 0; search < view.searches; ++search)
        device_.overwrite("wake cities", view.extras(view.workspace(search)), awake);
    firstDue_ = iteration + iterationsToDescend(view.model.size);
}

}  // namespace heuriscope
