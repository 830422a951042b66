#pragma once

#include <cstdint>

#include "engine/problem/routing_problem.hpp"

namespace heuriscope {

/// The costs of all searches at the end of one iteration, and the moves that they evaluated in it.
struct IterationStats {
    Cost lowest = 0;
    Cost highest = 0;
    double mean = 0;
    std::int64_t evaluations = 0;
};

}  // namespace heuriscope
