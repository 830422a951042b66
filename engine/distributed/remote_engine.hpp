#pragma once

#include "engine/run/engine.hpp"

namespace heuriscope {

/// An engine on the computer that the spec's devices name. The recording stays on this one.
std::unique_ptr<Engine> startRemoteEngine(RunSpec spec, Problem problem, EngineOptions options);

}  // namespace heuriscope
