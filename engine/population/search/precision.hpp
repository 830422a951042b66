#pragma once

#include "engine/core/algorithm.hpp"

namespace heuriscope {

/// Settles a population algorithm's `precision=auto`: float only where that cannot change the answer.
void settlePrecision(SearchSetup& setup, const Algorithm& algorithm);

}  // namespace heuriscope
