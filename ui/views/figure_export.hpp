#pragma once

#include "ui/views/figure.hpp"

namespace heuriscope::ui {

/// Saves the figure under a caption, as PNG, SVG or PDF by the path's ending. Throws InputError.
void exportFigure(Figure& figure, const QString& path);

}  // namespace heuriscope::ui
