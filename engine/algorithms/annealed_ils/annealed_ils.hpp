#pragma once

#include "engine/core/algorithm.hpp"

namespace heuriscope {

Algorithm annealedIlsAlgorithm();

}  // namespace heuriscope
