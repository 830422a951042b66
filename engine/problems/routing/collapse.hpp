#pragma once

#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {

/// A sentence for the user if rounding puts cities that lie apart at a distance of 0; otherwise empty.
std::string collapseWarning(const RoutingProblem& problem);

}  // namespace heuriscope
