#include "engine/session/resume.hpp"

namespace heuriscope {

std::optional<StopReason> reasonToStay(const Snapshot& latest, const StopRules& stop) {
    const StopRules& before = latest.spec.stop;
    const auto ended = [&](StopReason reason) { return latest.stopReason == reason; };
    if (stop.target && latest.bestCost.real <= *stop.target) return StopReason::target;
    if (ended(StopReason::finished)) return StopReason::finished;
    if (stop.iterations && latest.iterations >= *stop.iterations) return StopReason::iterations;
    if (stop.stall && ended(StopReason::stall) && stop.stall <= before.stall) return StopReason::stall;
    if (stop.seconds && latest.seconds >= *stop.seconds) return StopReason::time;
    return std::nullopt;
}

}  // namespace heuriscope
