#pragma once

#include "engine/algorithms/registry.hpp"

namespace heuriscope {

Algorithm annealedIlsAlgorithm();

}  // namespace heuriscope
