#pragma once

#include <QTimer>

#include "ui/plots/figure.hpp"
#include "ui/plots/surface.hpp"
#include "ui/watch/populations/trails.hpp"

namespace heuriscope::ui {

/// A function as a contour map or a surface, or with one variable as a curve, and the search on it.
class LandscapeView : public Figure {
    Q_OBJECT

public:
    LandscapeView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;
    [[nodiscard]] QSize sizeInFile() const override { return {720, 640}; }
    [[nodiscard]] ProbeNames probes() const override;

    /// Null until the first has been worked out, in the background.
    [[nodiscard]] const Landscape* landscape() const { return landscape_ ? &*landscape_ : nullptr; }
    [[nodiscard]] const Trails& trails() const { return trails_; }
    /// As last drawn on the screen.
    [[nodiscard]] const QRectF& plotArea() const { return plotArea_; }
    /// Whether the optimum is known, and not visibly off this slice.
    [[nodiscard]] bool showsOptimum() const;

    /// Two different variables of a function that has them. They then stay until the next run.
    void setVariables(int across, int up);
    void setSurface(bool isSurface);
    /// Takes the other's variables, zoom and viewpoint, if it shows the same run.
    void lookAs(const LandscapeView& other);
    /// That of the frames to come, from which the best point's path is completed.
    void setRunFile(const QString& path) { runFile_ = path; }
    void zoomBy(double factor);
    void fit();

Q_SIGNALS:
    /// It has turned to other variables by itself.
    void variablesChanged(int across, int up);

protected:
    void frameChanged(const Frame& previous) override;
    void dragged(QPointF by) override;
    void wheelEvent(QWheelEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// All that the bitmap of `landscape_` depends on.
    struct Look {
        QSizeF size;
        double sharpness = 0;
        QColor ink;
        std::optional<Viewpoint> viewpoint;
        Range x, y;

        bool operator==(const Look&) const = default;
    };

    [[nodiscard]] const FunctionProblem& function() const {
        return *frame().scene->problem.as<FunctionProblem>();
    }
    [[nodiscard]] bool hasBest() const { return frame().snapshot && !frame().snapshot->best.x.empty(); }
    [[nodiscard]] bool showsSurface() const {
        return isSurface_ && frame().scene && across_ != up_ && !function().isBlackBox();
    }
    [[nodiscard]] LandscapeCut wantedCut() const;
    void turnTo(int across, int up);
    void turnToUnsolvedVariables();
    void recallPath();
    void look(Range x, Range y);
    void zoomAt(QPointF share, double factor);
    void refresh();

    [[nodiscard]] double aspect() const;
    [[nodiscard]] Axis verticalAxis() const;
    [[nodiscard]] PlotAxes axesWithin(const QRectF& room) const;
    const QImage& bitmap(const Look& look, const std::function<QImage()>& paint);
    void drawHeat(QPainter& painter, const PlotAxes& axes, double sharpness);
    void drawCurve(QPainter& painter, const PlotAxes& axes) const;
    LandscapeOverlay::Legend drawSurface(QPainter& painter, const QRectF& box, const PlotAxes& axes,
                                         double sharpness);
    [[nodiscard]] LandscapeOverlay::Legend drawSearch(const LandscapeCanvas& canvas) const;
    void drawPlaceReadOut(QPainter& painter, const PlotAxes& axes, QPointF mouse) const;

    int across_ = 0;
    int up_ = 1;
    bool areVariablesChosen_ = false;
    Range x_;
    Range y_;
    bool isSurface_ = false;
    Viewpoint viewpoint_;
    std::optional<Landscape> landscape_;
    QImage bitmap_;  ///< Null when it must be painted again.
    Look bitmapLook_;
    bool surveying_ = false;
    QTimer rest_;  ///< Spaces surveys out, since each takes a core from the search.
    QRectF plotArea_{0, 0, 1, 1};
    Trails trails_;
    QString runFile_;
    std::int64_t recalledUpTo_ = -1;  ///< The run's iterations when its file was last read.
};

}  // namespace heuriscope::ui
