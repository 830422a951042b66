#pragma once

#include "engine/core/search.hpp"

namespace heuriscope {

inline constexpr int kMostTinyCities = 3;

/// Three cities have two routes, too few for a move or a kick. This tries both and is finished.
std::unique_ptr<Search> makeTinySearch(const SearchSetup& setup);

}  // namespace heuriscope
