#pragma once

#include "engine/core/search.hpp"

namespace heuriscope {

/// GVNS with DVND: all five neighbourhoods are swept at once, on streams of `device` and of its companions.
std::unique_ptr<Search> makeDvndGvns(const SearchSetup& setup, Device& device);

}  // namespace heuriscope
