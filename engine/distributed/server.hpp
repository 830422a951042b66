#pragma once

#include <functional>

#include "engine/run/engine.hpp"
#include "engine/support/line_channel.hpp"

namespace heuriscope {

/// Carries out one run for whoever is at the other end of the channel. Returns when it has been reported, or
/// when they have gone. `isInterrupted` stops the run as they could.
void serve(LineChannel& channel, Cluster* cluster, const std::function<bool()>& isInterrupted);

}  // namespace heuriscope
