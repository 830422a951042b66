#pragma once

#include <QWidget>

#include "ui/session/script_list.hpp"

namespace heuriscope::ui {

inline constexpr const char* kScriptFilter = "Python scripts (*.py);;All files (*)";

/// Names the scripts that the run or study on show needs, and asks whether they may run. Hidden otherwise.
QWidget* makeScriptBar(ScriptList& scripts);
/// Shows what a script makes of the best point. Hidden otherwise.
QWidget* makeSolutionBar(ScriptList& scripts);

}  // namespace heuriscope::ui
