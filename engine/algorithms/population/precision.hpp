#pragma once

#include "engine/algorithms/registry.hpp"

namespace heuriscope {

/// Settles a population algorithm's `precision=auto`: float only where that cannot change the answer.
void settlePrecision(SolverSetup& setup, const Algorithm& algorithm);

}  // namespace heuriscope
