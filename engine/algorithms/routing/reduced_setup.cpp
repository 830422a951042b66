#include "engine/algorithms/routing/reduced_setup.hpp"

#include "engine/algorithms/routing/construction.hpp"

namespace heuriscope {

ReducedSetup::ReducedSetup(const SolverSetup& given)
    : setup_(given), addresses_(Contraction::ofEqualPoints(given.routing())) {
    if (!addresses_) return;
    setup_.problem = addresses_->problem();
    setup_.start = addresses_->contract(given.start);
}

const Tour& ReducedSetup::nearestNeighbour() {
    if (nearestNeighbour_.empty()) nearestNeighbour_ = nearestNeighbourTour(setup_.routing(), setup_.cancel);
    return nearestNeighbour_;
}

}  // namespace heuriscope
