#pragma once

#include "ui/export/export_dialog.hpp"

namespace heuriscope::ui {

class LandscapeView;

/// Asks how to film the run on show, and starts on it. A function is drawn as `landscape` shows it.
void exportAnimation(QWidget* window, Workspace& workspace, const LandscapeView& landscape);

}  // namespace heuriscope::ui
