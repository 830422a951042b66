#pragma once

#include "engine/run/devices/deployment.hpp"

namespace heuriscope {

/// For a run whose set-up was cut short with no solution yet. It searches nothing, and gives the start tour,
/// or else a route made in O(n log n), or the centre of a function's bounds.
std::unique_ptr<Deployment> deployFallback(const SearchSetup& setup);

}  // namespace heuriscope
