#pragma once

#include <QToolButton>

namespace heuriscope::ui {

/// A button that shows and hides `content`, which starts hidden. The caller lays out both.
QToolButton* makeFold(const QString& id, const QString& title, QWidget* content);

}  // namespace heuriscope::ui
