#pragma once

#include "engine/core/probe.hpp"
#include "engine/routing/reformulation.hpp"

namespace heuriscope {

/// An observation of the reformulated problem as one of the original. Nothing for a step that only moves
/// dummies about. A probe that names no cities stays as it is; one that does must be added here.
std::optional<Probe> expandProbe(const Reformulation& reformulation, const Probe& probe);

}  // namespace heuriscope
