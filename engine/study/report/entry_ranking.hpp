#pragma once

#include "engine/study/report/comparison.hpp"
#include "engine/study/report/report.hpp"

namespace heuriscope {

/// If the sweep is a ranking, puts its entries first in the report: in order, and those that failed with why.
void addEntryRanking(const Comparison& comparison, Report& report);

}  // namespace heuriscope
