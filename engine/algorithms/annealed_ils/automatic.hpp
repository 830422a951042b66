#pragma once

#include "engine/routing/reduced_setup.hpp"

namespace heuriscope {

/// annealed-ils's parameters with every `auto` chosen, except those of the cooling. `searches` is for all
/// the devices, and the first decides the rest. Throws InputError.
ParameterValues settleAutomatic(ReducedSetup& reduced, std::span<const DeviceInfo> devices);

}  // namespace heuriscope
