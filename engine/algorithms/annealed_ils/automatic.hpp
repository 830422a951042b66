#pragma once

#include "engine/algorithms/solver.hpp"

namespace heuriscope {

/// annealed-ils's parameters with every `auto` chosen, except those of the cooling. Throws InputError.
ParameterValues settleAutomatic(const SolverSetup& setup, const DeviceInfo& device);

}  // namespace heuriscope
