#pragma once

#include <QMainWindow>

namespace heuriscope::ui {

/// The manual, the shortcuts, the glossary and About. The shortcuts are read from the window's menus, and
/// from `clicker`.
void addHelpMenu(QMainWindow& window, const QList<QAction*>& clicker);

}  // namespace heuriscope::ui
