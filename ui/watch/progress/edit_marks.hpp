// Where a run's live parameters were changed, drawn on its curve.
#pragma once

#include "ui/plots/convergence_plot.hpp"
#include "ui/plots/plot_axes.hpp"

namespace heuriscope::ui {

/// Edits too close to tell apart, such as those of one drag, share a mark and a label.
void drawEditMarks(QPainter& painter, const PlotAxes& axes, const std::vector<PlacedEdit>& edits);

/// A line for each parameter that was changed near this column of pixels.
QStringList editsNear(double column, const PlotAxes& axes, const std::vector<PlacedEdit>& edits);

}  // namespace heuriscope::ui
