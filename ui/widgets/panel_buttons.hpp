// The buttons in a panel's corner.
#pragma once

#include <QToolButton>

#include "ui/session/watch_layout.hpp"

namespace heuriscope::ui {

QToolButton* makeCornerButton(QAction* action);

/// It enlarges the panel, or brings the others back.
QAction* makeEnlargeAction(QWidget* owner, const QString& panel, WatchLayout& layout);
QAction* makeCloseAction(QWidget* owner, const QString& panel, WatchLayout& layout);

}  // namespace heuriscope::ui
