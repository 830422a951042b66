#pragma once

#include "engine/study/report/curves.hpp"

namespace heuriscope {

struct CurvesOfRun {
    std::string title;
    Problem problem;
    std::shared_ptr<const Snapshot> run;
    std::vector<Repeat> repeats = {};
};

/// A row for each point of each run and of its other seeds. Costs are the objective's values.
std::string curvesAsCsv(const std::vector<CurvesOfRun>& runs);

/// The six columns of IOHanalyzer's custom CSV format. It reads an empty cell as the end of a run, so all
/// seeds of an algorithm have a row at the same evaluations, with their best so far, or `Inf` before they
/// have one.
std::string curvesForIohAnalyzer(const std::vector<CurvesOfRun>& runs);

}  // namespace heuriscope
