// Several runs on one problem, set against each other.
#pragma once

#include "ui/plots/convergence_plot.hpp"
#include "ui/session/runs/run_list.hpp"

namespace heuriscope::ui {

struct ComparisonPlot {
    struct Run {
        QString title;
        QColor colour;
        QList<QPointF> line;          ///< The best cost, or with repeats its median.
        QList<QPointF> lower, upper;  ///< The quartiles, with repeats.
    };

    Axis x;
    Axis y;
    std::vector<Run> runs;
    std::optional<double> referenceY;
};

/// Runs with no curve yet are left out. The axes fit the first `picked`, if those are two or more.
ComparisonPlot plotComparison(const std::vector<ListedRun>& runs, const ConvergenceOptions& options,
                              int picked = 0);

/// The hardware that they ran on, for a caption.
QString describeHardware(const std::vector<ListedRun>& runs);

struct Difference {
    QString name;
    QStringList values;  ///< One for each run.
};

/// The settings that are not the same in all these runs, which must be loaded.
std::vector<Difference> differencesOf(const std::vector<ListedRun>& runs);

}  // namespace heuriscope::ui
