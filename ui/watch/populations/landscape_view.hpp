#pragma once

#include <QTimer>

#include "ui/plots/figure.hpp"
#include "ui/plots/landscape.hpp"
#include "ui/watch/populations/landscape_overlay.hpp"

namespace heuriscope::ui {

/// A function as a heat map, or with one variable as a curve, and the population on it.
class LandscapeView : public Figure {
public:
    LandscapeView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;
    [[nodiscard]] QSize sizeInFile() const override { return {720, 640}; }
    [[nodiscard]] ProbeNames probes() const override;

    /// Null until the first has been worked out, in the background.
    [[nodiscard]] const Landscape* landscape() const { return landscape_ ? &*landscape_ : nullptr; }
    /// Two different variables of a function that has them.
    void setVariables(int across, int up);
    void zoomBy(double factor);
    void fit();

protected:
    void frameChanged(const Frame& previous) override;
    void changeEvent(QEvent* event) override;
    void dragged(QPointF by) override;
    void wheelEvent(QWheelEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] const FunctionProblem& function() const {
        return *frame().scene->problem.as<FunctionProblem>();
    }
    [[nodiscard]] LandscapeCut wantedCut() const;
    void look(Range x, Range y);
    void zoomAt(QPointF share, double factor);
    void refresh();

    [[nodiscard]] Axis verticalAxis() const;
    void drawHeat(QPainter& painter, const PlotAxes& axes);
    void drawCurve(QPainter& painter, const PlotAxes& axes) const;
    [[nodiscard]] LandscapeOverlay::Legend drawSearch(const LandscapeCanvas& canvas) const;
    void drawKey(QPainter& painter, const QRectF& row, LandscapeOverlay::Legend entries) const;
    void drawPlaceReadOut(QPainter& painter, const PlotAxes& axes, QPointF mouse) const;

    int across_ = 0;
    int up_ = 1;
    Range x_;
    Range y_;
    std::optional<Landscape> landscape_;
    QImage heat_;  ///< Of `landscape_`; null when it must be painted again.
    bool surveying_ = false;
    QTimer rest_;  ///< Spaces surveys out, since each takes a core from the search.
    QRectF plotArea_{0, 0, 1, 1};
};

}  // namespace heuriscope::ui
