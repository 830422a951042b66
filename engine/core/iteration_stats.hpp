#pragma once

#include <array>
#include <cstdint>

#include "engine/core/cost.hpp"

namespace heuriscope {

/// The costs of all searches at the end of one iteration, and the moves that they evaluated in it.
struct IterationStats {
    Cost lowest = 0;
    Cost highest = 0;
    double mean = 0;  ///< For a route in Cost's units; for a function, its score.
    std::int64_t evaluations = 0;
};

/// More curves than this could not be told apart.
inline constexpr int kMostIslandCurves = 8;

/// What only a population has, at the end of one iteration.
struct PopulationStats {
    float diversity = 0;  ///< About 1 for random individuals, 0 for copies of one.
    int islands = 0;
    std::array<float, kMostIslandCurves> islandLowest{};  ///< Already scaled.
};

}  // namespace heuriscope
