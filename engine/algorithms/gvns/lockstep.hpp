#pragma once

#include "engine/core/search.hpp"

namespace heuriscope {

/// Beyond this, acting a sweep out on one thread would hold up a pause.
inline constexpr int kMostCitiesToTrace = 3'000;

/// GVNS with VND or RVND: all restarts sweep one neighbourhood in each iteration, resident or in a placement.
std::unique_ptr<Search> makeLockstepGvns(const SearchSetup& setup, Device& device);

}  // namespace heuriscope
