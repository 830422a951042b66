#pragma once

#include <QMenu>

#include "ui/session/workspace.hpp"

namespace heuriscope::ui {

/// Open a script, and Rank a folder.
void addScriptActions(QMenu& fileMenu, QWidget* window, Workspace& workspace);

}  // namespace heuriscope::ui
