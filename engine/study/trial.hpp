#pragma once

#include <map>

#include "engine/run/state/snapshot.hpp"

namespace heuriscope {

/// One run of a study.
struct Trial {
    std::string key;  ///< The same whenever the study is run or resumed.
    RunSpec spec;
    bool alone = true;  ///< Otherwise its result does not depend on its speed, so others may run beside it.
};

struct Outcome {
    RunSpec spec;              ///< With everything settled.
    std::string refusal = {};  ///< Why it could not run. The figures then mean nothing.
    std::string problem = {};  ///< Its name.
    std::string hardware = {};
    double cost = NAN;  ///< A test function's error. NaN where nothing had a value.
    double length = NAN;
    double latency = NAN;
    std::int64_t iterations = 0;
    std::int64_t evaluations = 0;
    double seconds = 0;
    double setupSeconds = 0;
    double kernelSeconds = 0;  ///< This and the next are of its first device.
    double copySeconds = 0;
    int beside = 1;  ///< How many ran at once.
    bool reachedTarget = false;
    std::vector<CurvePoint> curve = {};  ///< Some of its gains, and its end.

    [[nodiscard]] bool ran() const { return refusal.empty(); }
    /// Its part of the study's time.
    [[nodiscard]] double wallSeconds() const { return (seconds + setupSeconds) / beside; }
};

using Outcomes = std::map<std::string, Outcome>;

}  // namespace heuriscope
