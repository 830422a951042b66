#pragma once

#include <string>

#include "engine/algorithms/insight.hpp"
#include "engine/algorithms/portrait.hpp"
#include "engine/run/curve.hpp"
#include "engine/run/device_usage.hpp"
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
    ObjectiveValue bestCost;      ///< Of `best` or `x`; at the end, evaluated afresh. NaN without either.
    std::optional<double> error;  ///< A test function's value less its least value.
    std::shared_ptr<const Portrait> portrait;  ///< Only where it was asked for, as are the next two.
    std::shared_ptr<const MoveReport> moves;
    Swarm swarm;
    Curve curve;
    std::vector<DeviceUsage> devices;
    std::optional<StopReason> stopReason;

    /// Sets `bestCost` and `error` afresh.
    void evaluateBest(const Problem& problem);

    /// The parameters that the latest iteration ran with.
    [[nodiscard]] ParameterValues parameters() const {
        return parametersOf(iterations, spec.parameters, spec.edits);
    }

    [[nodiscard]] double evaluationsPerSecond() const {
        return seconds > 0 ? static_cast<double>(evaluations) / seconds : 0;
    }
};

}  // namespace heuriscope
