#pragma once

#include "ui/plots/figure.hpp"

namespace heuriscope::ui {

/// A page is the figure under a caption.
QSize pageSize(const Figure& figure);
QImage renderPage(Figure& figure, int pixelsPerPoint);

/// Saves the page as PNG, SVG or PDF by the path's ending. Throws InputError.
void exportFigure(Figure& figure, const QString& path);

}  // namespace heuriscope::ui
