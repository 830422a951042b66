#pragma once

#include <deque>
#include <map>
#include <string>

#include "engine/algorithms/portrait.hpp"
#include "engine/device/device.hpp"
#include "engine/run/curve.hpp"
#include "engine/run/run_spec.hpp"

namespace heuriscope {

enum class StopReason { time, iterations, target, stall, finished, user, error };

inline constexpr NameTable<StopReason, 7> kStopReasonNames{{{"time", StopReason::time},
                                                            {"iterations", StopReason::iterations},
                                                            {"target", StopReason::target},
                                                            {"stall", StopReason::stall},
                                                            {"finished", StopReason::finished},
                                                            {"user", StopReason::user},
                                                            {"error", StopReason::error}}};

/// Why a run ended, as a phrase for people.
inline std::string_view describe(StopReason reason) {
    switch (reason) {
        case StopReason::time: return "time limit reached";
        case StopReason::iterations: return "iteration limit reached";
        case StopReason::target: return "target reached";
        case StopReason::stall: return "stall limit reached";
        case StopReason::finished: return "search complete";
        case StopReason::user: return "stopped";
        case StopReason::error: break;
    }
    return "failed";
}

/// How a device has spent the search's time.
struct DeviceUsage {
    DeviceInfo info;
    std::size_t bytesAllocated = 0;
    double kernelSeconds = 0;
    double copySeconds = 0;
    double idleSeconds = 0;  ///< Waiting for the host or for the pace. Pauses do not count.
    std::map<std::string_view, double> secondsByName;
    std::deque<Activity> recent;
};

/// A run at one moment. Plain values, so that it can cross threads.
struct Snapshot {
    RunSpec spec;  ///< With everything that was left open filled in.
    std::int64_t iterations = 0;
    std::int64_t evaluations = 0;
    double seconds = 0;
    double setupSeconds = 0;
    Tour best;
    Tour current;
    std::vector<double> x;        ///< A function's best point; empty while none has had a finite value.
    ObjectiveValue bestCost;      ///< Evaluated afresh on the host, from `best` or `x`. NaN without either.
    std::optional<double> error;  ///< A test function's value less its least value.
    std::shared_ptr<const Portrait> portrait;  ///< Only where it was asked for.
    Curve curve;
    std::vector<DeviceUsage> devices;
    std::optional<StopReason> stopReason;

    [[nodiscard]] double evaluationsPerSecond() const {
        return seconds > 0 ? static_cast<double>(evaluations) / seconds : 0;
    }
};

}  // namespace heuriscope
