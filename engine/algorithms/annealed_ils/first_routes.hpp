#pragma once

#include "engine/routing/reduced_setup.hpp"

namespace heuriscope {

/// One for all searches, or one each.
std::vector<Tour> firstRoutes(ReducedSetup& reduced, const ParameterValues& parameters);

}  // namespace heuriscope
