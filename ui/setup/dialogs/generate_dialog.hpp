#pragma once

#include <QWidget>
#include <optional>

#include "engine/problems/routing/instance.hpp"

namespace heuriscope::ui {

/// Asks for a pattern, a size and a seed. None if the user cancels.
std::optional<Instance> askForGeneratedInstance(QWidget* parent);

}  // namespace heuriscope::ui
