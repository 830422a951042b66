// Where a population's parts lie in memory, whether it evolves alone or in a batch.
#pragma once

#include "engine/population/islands/evolution.hpp"

namespace heuriscope {

/// With no memory yet.
Population shapeOf(const Evolution::Plan& plan, const Variation& variation);

/// What Population::constants points to.
std::vector<std::byte> constantsOf(const Population& population, const Evolution::Plan& plan,
                                   const Evaluator& evaluator);

}  // namespace heuriscope
