#pragma once

#include "engine/core/search.hpp"

namespace heuriscope {

std::unique_ptr<Search> makeAnnealedIls(const SearchSetup& setup, Device& device);

}  // namespace heuriscope
