#pragma once

#include "engine/run/state/snapshot.hpp"

namespace heuriscope {

/// Why a run that got this far would not go on under these rules; none if it would.
std::optional<StopReason> reasonToStay(const Snapshot& latest, const StopRules& stop);

}  // namespace heuriscope
