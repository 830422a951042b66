#pragma once

#include <QIcon>

#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

/// An icon from resources/icons, drawn in one of the colours of whichever theme is current.
QIcon themedIcon(const QString& name, QColor Theme::*colour = &Theme::text);

}  // namespace heuriscope::ui
