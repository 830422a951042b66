#pragma once

#include "engine/routing/reduced_setup.hpp"

namespace heuriscope {

std::unique_ptr<Search> makeAnnealedIls(const SearchSetup& setup, Device& device);

/// The parameters with every `auto` chosen, except those of the cooling. `searches` is for all the devices,
/// and the first decides the rest. Throws InputError.
ParameterValues settleAutomatic(ReducedSetup& reduced, std::span<const DeviceInfo> devices);

/// One for all searches, or one each.
std::vector<Tour> firstRoutes(ReducedSetup& reduced, const ParameterValues& parameters);

}  // namespace heuriscope
