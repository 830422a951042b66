// A study's runs are a function of the outcomes so far, so resuming needs no other state.
#pragma once

#include "engine/run/state/curve.hpp"
#include "engine/study/design/study.hpp"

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
    double cost = NAN;  ///< A test function's error. NaN where nothing feasible had a value.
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
    double threads = NAN;                ///< Of the CPU, that really ran, on average. Format 1 does not say.
    double bestKnown = NAN;              ///< The published cost of its route problem, if there is one.
    bool isBestKnownOptimal = false;
    std::string bestKnownSource = {};
    double violation = 0;  ///< Of its best point, if that breaks constraints.

    [[nodiscard]] bool ran() const { return refusal.empty(); }
    /// Its part of the study's time.
    [[nodiscard]] double wallSeconds() const { return (seconds + setupSeconds) / beside; }
};

using Outcomes = std::map<std::string, Outcome>;

/// Null unless it is done and has run.
const Outcome* findRun(const Outcomes& outcomes, const std::string& key);

/// Lower is better, so a cost that is maximised is negated. NaN if it has none.
double valueOf(const Outcome& outcome, Measure measure);
/// Likewise: its curve, with costs that fall.
std::vector<CurvePoint> fallingCurveOf(const Outcome& outcome);
/// Turns a figure made of valueOf's into one with the sign that users know, or back.
double signedAsIn(const RunSpec& spec, Measure measure, double figure);

/// Whether its result is the same at any speed, so that it may share a device.
bool mayShareDevice(const Study& study, const RunSpec& spec);

/// The runs that can be named now, in order, including those that are done. Once all are, the study is.
std::vector<Trial> trialsOf(const Study& study, const Outcomes& outcomes);

/// Before it begins. `secondsPerIteration` is a guess, for runs with no time limit.
double estimateSeconds(const Study& study, double secondsPerIteration);

}  // namespace heuriscope
