#pragma once

#include "engine/core/algorithm.hpp"

namespace heuriscope {

inline constexpr const char* kByHand = "by-hand";

/// What a run file names as the algorithm of a tour that a person made. It is not listed, and cannot be run.
const Algorithm& byHandAlgorithm();

}  // namespace heuriscope
