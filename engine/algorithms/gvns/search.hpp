// The two searches that run gvnsStep, and what they share.
#pragma once

#include "engine/core/search.hpp"

namespace heuriscope {

struct GvnsSettings;

/// Beyond this, replaying a sweep of VND or RVND on one thread would hold up a pause.
inline constexpr int kMostCitiesToTrace = 3'000;

/// Of parameters with every `auto` settled, for a route of `size` cities. Throws InputError.
GvnsSettings gvnsSettings(const ParameterValues& parameters, std::uint64_t seed, int size);

/// One for each restart.
std::vector<Tour> constructRoutes(const SearchSetup& setup);

/// With VND or RVND: all restarts sweep one neighbourhood in each iteration, wholly on the device or split
/// between CPU and GPU as in the thesis's chapter 3 (`placement`).
std::unique_ptr<Search> makeVndSearch(const SearchSetup& setup, Device& device);

/// With DVND: all five neighbourhoods are swept at once, on streams of `device` and of its companions.
std::unique_ptr<Search> makeDvndSearch(const SearchSetup& setup, Device& device);

}  // namespace heuriscope
