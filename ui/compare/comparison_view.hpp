#pragma once

#include "ui/compare/comparison.hpp"
#include "ui/plots/figure.hpp"
#include "ui/plots/series_layer.hpp"

namespace heuriscope::ui {

class PlotAxes;

/// The best costs of several runs over each other. A repeated run is its median, in its quartile band.
class ComparisonView : public Figure {
public:
    ComparisonView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;
    [[nodiscard]] QSize sizeInFile() const override { return {900, 480}; }
    [[nodiscard]] std::optional<QString> caption() const override { return describeHardware(runs_); }

    /// The first `stressed` are drawn bolder, and on top.
    void setRuns(std::vector<ListedRun> runs, int stressed);
    [[nodiscard]] const std::vector<ListedRun>& runs() const { return runs_; }
    void setAxes(Abscissa abscissa, Ordinate ordinate);

private:
    void drawCostsAt(QPainter& painter, const PlotAxes& axes, const ComparisonPlot& plot,
                     QPointF mouse) const;

    SeriesLayer series_;
    ConvergenceOptions options_;
    std::vector<ListedRun> runs_;
    int stressed_ = 0;
};

}  // namespace heuriscope::ui
