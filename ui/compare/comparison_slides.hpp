#pragma once

#include "ui/export/slides.hpp"
#include "ui/session/runs/run_list.hpp"

namespace heuriscope::ui {

/// The runs' names, their `curves`, their results, the `tours` of two of them if that is given, their other
/// seeds and the settings that differ. There is at least one run.
std::vector<Slide> slidesOf(const std::vector<ListedRun>& runs, Figure& curves, Figure* tours);

}  // namespace heuriscope::ui
