#pragma once

#include "engine/algorithms/solver.hpp"

namespace heuriscope {

/// annealed-ils's parameters with every `auto` chosen, except those of the cooling. `searches` is for all
/// the devices, and the first decides the rest. Throws InputError.
ParameterValues settleAutomatic(const SolverSetup& setup, std::span<const DeviceInfo> devices);

}  // namespace heuriscope
