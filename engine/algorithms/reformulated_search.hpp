// How any algorithm takes a route with its own depot, an end or fixed edges: it searches a Reformulation.
#pragma once

#include "engine/core/algorithm.hpp"

namespace heuriscope {

bool needsReformulation(const Problem& problem);

/// The set-up that the algorithm's search will get, for choices that depend on its problem.
SearchSetup asSearched(const Algorithm& algorithm, SearchSetup setup);

/// A search of what `makePlain` makes, whose routes and probes are all the original problem's.
std::unique_ptr<Search> makeReformulatedSearch(
    const Algorithm& algorithm, const SearchSetup& setup,
    const std::function<std::unique_ptr<Search>(const SearchSetup&)>& makePlain);

}  // namespace heuriscope
