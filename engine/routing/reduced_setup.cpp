#include "engine/routing/reduced_setup.hpp"

#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/construction.hpp"

namespace heuriscope {

ReducedSetup::ReducedSetup(const SearchSetup& given)
    : setup_(given), addresses_(Contraction::ofEqualPoints(given.problem.get<RoutingProblem>())) {
    if (!addresses_) return;
    setup_.problem = addresses_->problem();
    setup_.start = addresses_->contract(given.start);
}

const Tour& ReducedSetup::nearestNeighbour() {
    if (nearestNeighbour_.empty())
        nearestNeighbour_ = nearestNeighbourTour(setup_.problem.get<RoutingProblem>(), setup_.cancel);
    return nearestNeighbour_;
}

}  // namespace heuriscope
