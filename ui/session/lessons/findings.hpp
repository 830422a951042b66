// What a step of a lesson has measured, by the names that the lesson's text uses.
#pragma once

#include <QString>
#include <map>

#include "engine/study/report/study_report.hpp"
#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

struct Finding {
    double value = NAN;  ///< NaN for one that is only words.
    QString text;
};

/// One that could not be measured, such as a GPU's time without a GPU, is absent.
using Findings = std::map<std::string, Finding, std::less<>>;

inline constexpr std::array kRunFindings{"cost",    "first",     "iterations", "evaluations",
                                         "seconds", "last-gain", "diversity",  "length",
                                         "wait",    "mean-wait", "crossings"};
inline constexpr std::array kStudyFindings{
    "hardware",          "gpus",           "threads",     "sizes",          "smallest",
    "largest",           "gpu-wins",       "break-even",  "core-time",      "small-core-time",
    "gpu-time",          "small-gpu-time", "gpu-speedup", "gpu-over-cores", "cpu-speedup",
    "small-cpu-speedup", "serial",         "limit",       "gpu-quality"};

/// Of a frame with a snapshot.
Findings findingsOf(const Frame& frame);
/// Of a speedup study. Any other has only its hardware.
Findings findingsOf(const StudyProgress& progress);

/// With its unit. For a test function, `cost` is the error.
QString costText(const Scene& scene, double cost);
/// The value that curves show.
double costOf(const Snapshot& run);

}  // namespace heuriscope::ui
