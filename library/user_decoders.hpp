// A user's decoder as the engine's Evaluator. The device outlives the result.
#pragma once

#include "engine/population/backends/evolution_backend.hpp"
#include "heuriscope/brkga.hpp"

namespace heuriscope {

/// On a GPU, each generation is copied to the host and its costs back.
Evaluator pricingBy(CpuDecoder decoder, Device& device, int individuals);
Evaluator pricingBy(GpuDecoder decoder, Device& device, int individuals);

}  // namespace heuriscope
