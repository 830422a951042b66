#pragma once

#include "engine/core/search.hpp"
#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/contraction.hpp"

namespace heuriscope {

/// A route search's set-up, with the stops at each address as one city where many share theirs.
class ReducedSetup {
public:
    explicit ReducedSetup(const SearchSetup& given);

    [[nodiscard]] const SearchSetup& setup() const { return setup_; }
    /// Empty where the set-up is the given one.
    [[nodiscard]] const std::optional<Contraction>& addresses() const { return addresses_; }

    /// Built at the first call.
    const Tour& nearestNeighbour();
    std::optional<Contraction> clusters() {
        return Contraction::ofClusters(setup_.problem.get<RoutingProblem>(), nearestNeighbour());
    }

private:
    SearchSetup setup_;
    std::optional<Contraction> addresses_;
    Tour nearestNeighbour_;
};

}  // namespace heuriscope
