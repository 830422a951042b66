// A user's decoder as the engine's Evaluator. The device outlives the result.
#pragma once

#include "engine/core/evaluator.hpp"
#include "heuriscope/brkga.hpp"

namespace heuriscope {

std::unique_ptr<Evaluator> evaluatorOf(CpuDecoder decoder, Device& device, int individuals);
std::unique_ptr<Evaluator> evaluatorOf(WritingDecoder decoder, Device& device, int individuals);
/// Throws InputError if the device is no GPU.
std::unique_ptr<Evaluator> evaluatorOf(GpuDecoder decoder, Device& device, int individuals);

}  // namespace heuriscope
