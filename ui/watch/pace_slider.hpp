#pragma once

#include <QLabel>
#include <QSlider>

#include "ui/session/pacing.hpp"

namespace heuriscope::ui {

/// Shows the pace and changes it. `value` gets it in words.
QSlider* makePaceSlider(Pacing& pacing, const QString& id, QLabel* value);

}  // namespace heuriscope::ui
