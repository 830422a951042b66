#pragma once

#include "engine/population/population_sample.hpp"
#include "engine/problems/routing/instance.hpp"

namespace heuriscope::ui {

struct SharedEdge {
    City one = 0;
    City other = 0;
    double share = 0;  ///< Of the routes that have it, either way round.
};

/// The distinct edges among the first `edges` of each route in a population, the most shared first.
std::vector<SharedEdge> sharedEdges(const PopulationSample& sample, int edges, City depot = kDepot);

}  // namespace heuriscope::ui
