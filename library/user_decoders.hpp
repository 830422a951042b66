// A user's decoder as the engine's Pricing. The device outlives the result.
#pragma once

#include "engine/algorithms/population/breeder.hpp"
#include "heuriscope/brkga.hpp"

namespace heuriscope {

/// On a GPU, each generation is copied to the host and its costs back.
Pricing pricingBy(CpuDecoder decoder, Device& device, int individuals);
Pricing pricingBy(GpuDecoder decoder, Device& device, int individuals);

}  // namespace heuriscope
