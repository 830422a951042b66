#include "ui/watch/populations/landscape_view.hpp"

#include <QWheelEvent>
#include <algorithm>

#include "ui/plots/plot_axes.hpp"
#include "ui/support/background.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"
#include "ui/watch/populations/ellipse_overlay.hpp"
#include "ui/watch/populations/role_marks.hpp"
#include "ui/watch/populations/swarm_overlay.hpp"

namespace heuriscope::ui {
namespace {

/// From back to front.
std::vector<LandscapeOverlay> overlays() {
    return {
        drawSwarm,
        drawPopulation,
        drawEllipses,
    };
}

QString nameOf(int variable) {
    return "x[" + QString::number(variable) + "]";
}

/// Moved, and if need be cut, to lie within `whole`.
Range within(Range range, Range whole) {
    if (range.span() >= whole.span()) return whole;
    const double low = std::max(std::min(range.low, whole.high - range.span()), whole.low);
    return {low, low + range.span()};
}

Landscape survey(const Scene& scene, const LandscapeCut& cut) {
    constexpr int kSide = 420;
    return surveyLandscape(*scene.problem.as<FunctionProblem>(), cut, cut.isCurve() ? 3 * kSide : kSide);
}

}  // namespace

LandscapeView::LandscapeView() : Figure("landscape", "Landscape") {
    setMinimumSize(260, 180);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleDescription("Scroll to zoom, drag to move, double-click to fit.");
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &LandscapeView::refresh);
}

ProbeNames LandscapeView::probes() const {
    ProbeNames names;
    for (const LandscapeOverlay& overlay : overlays()) names.insert(overlay.probe);
    return names;
}

void LandscapeView::setVariables(int across, int up) {
    across_ = across;
    up_ = up;
    landscape_.reset();
    fit();
}

void LandscapeView::fit() {
    if (frame().scene) look(rangeOf(function(), across_), rangeOf(function(), up_));
}

void LandscapeView::zoomBy(double factor) {
    zoomAt({0.5, 0.5}, factor);
}

void LandscapeView::zoomAt(QPointF share, double factor) {
    constexpr double kNarrowest = 1e-9;
    if (!frame().scene || x_.span() / factor < kNarrowest * rangeOf(function(), across_).span()) return;
    look(x_.zoomed(share.x(), factor), y_.zoomed(share.y(), factor));
}

void LandscapeView::look(Range x, Range y) {
    x_ = within(x, rangeOf(function(), across_));
    y_ = within(y, rangeOf(function(), up_));
    rest_.stop();
    refresh();
    update();
}

void LandscapeView::frameChanged(const Frame& previous) {
    if (previous.scene != frame().scene) return setVariables(0, std::min(1, function().dimension() - 1));
    if (previous.snapshot == nullptr || !rest_.isActive()) refresh();
}

LandscapeCut LandscapeView::wantedCut() const {
    const auto& snapshot = frame().snapshot;
    LandscapeCut cut{across_, up_, x_, y_, snapshot ? snapshot->best.x : std::vector<double>()};
    for (auto variable = static_cast<int>(cut.through.size()); variable < function().dimension(); ++variable)
        cut.through.push_back(rangeOf(function(), variable).at(0.5));
    cut.through[across_] = cut.through[up_] = 0;
    return cut;
}

void LandscapeView::refresh() {
    constexpr int kRestMilliseconds = 400;
    // One that is in no window is only ever drawn into files.
    if (surveying_ || isWindow() || function().isBlackBox() || (landscape_ && landscape_->cut == wantedCut()))
        return;
    surveying_ = true;
    inBackground(
        this, [scene = frame().scene, cut = wantedCut()] { return survey(*scene, cut); },
        [this, scene = frame().scene](const Landscape& result) {
            surveying_ = false;
            const bool fits = scene == frame().scene && result.cut.across == across_ && result.cut.up == up_;
            if (fits) landscape_ = result;
            heat_ = {};
            rest_.start(fits && result.cut.x == x_ && result.cut.y == y_ ? kRestMilliseconds : 0);
            update();
        });
}

void LandscapeView::draw(QPainter& painter, QSizeF size, Medium medium) {
    if (!frame().scene) return;
    // A file cannot wait for the survey in the background.
    if (medium == Medium::file && !function().isBlackBox() &&
        (!landscape_ || landscape_->cut != wantedCut())) {
        landscape_ = survey(*frame().scene, wantedCut());
        heat_ = {};
    }
    const QRectF key(0, size.height() - smallRowHeight(), size.width(), smallRowHeight());
    const PlotAxes axes({0, 0, size.width(), key.top()}, {nameOf(across_), x_}, verticalAxis());
    axes.draw(painter);
    if (landscape_ && across_ == up_) drawCurve(painter, axes);
    if (landscape_ && across_ != up_) drawHeat(painter, axes);
    drawKey(painter, key, drawSearch({painter, axes, *frame().scene->algorithm, across_, up_}));
    if (medium == Medium::file) return;
    plotArea_ = axes.plot();
    if (const auto mouse = pointer(); mouse && plotArea_.contains(*mouse))
        drawPlaceReadOut(painter, axes, *mouse);
}

Axis LandscapeView::verticalAxis() const {
    const int others = function().dimension() - 2;
    if (others > 0 && !function().isBlackBox())
        return {nameOf(up_) + ", with the other " + (others > 1 ? grouped(others) + " " : "") +
                    "as in the best point",
                y_};
    if (others >= 0) return {nameOf(up_), y_};
    Range range{HUGE_VAL, -HUGE_VAL};
    std::vector<double> scores = landscape_ ? landscape_->scores : std::vector<double>();
    if (const auto& run = frame().snapshot; function().isBlackBox() && run) {
        for (const CurvePoint& point : run->curve.points())
            scores.insert(scores.end(), {point.best, point.highest});
    }
    for (const double score : scores) {
        if (std::abs(score) <= kLargestPlotted)
            range = {std::min(range.low, score), std::max(range.high, score)};
    }
    return {function().leastValue() ? "Error" : "Cost", range.low <= range.high ? range.padded() : Range{}};
}

void LandscapeView::drawHeat(QPainter& painter, const PlotAxes& axes) {
    if (heat_.isNull()) heat_ = paintLandscape(*landscape_);
    // While the view moves ahead of the survey, only part of the picture is in it.
    const LandscapeCut& cut = landscape_->cut;
    const QRectF whole(axes.toPixel({cut.x.low, cut.y.high}), axes.toPixel({cut.x.high, cut.y.low}));
    const QRectF shown = whole & axes.plot();
    const QTransform toImage =
        QTransform::fromScale(heat_.width() / whole.width(), heat_.height() / whole.height());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(shown, heat_, toImage.mapRect(shown.translated(-whole.topLeft())));
}

void LandscapeView::drawCurve(QPainter& painter, const PlotAxes& axes) const {
    QList<QLineF> pieces;
    const auto pointAt = [&](int column) {
        return axes.toPixel(
            {landscape_->cut.x.at((column + 0.5) / landscape_->columns), landscape_->scores[column]});
    };
    for (int column = 1; column < landscape_->columns; ++column) {
        const QLineF piece(pointAt(column - 1), pointAt(column));
        if (axes.holds(piece.p1()) && axes.holds(piece.p2())) pieces << piece;
    }
    painter.setPen(QPen(theme().accent, 1.6 * theme().lineScale, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(pieces);
}

LandscapeOverlay::Legend LandscapeView::drawSearch(const LandscapeCanvas& canvas) const {
    LandscapeOverlay::Legend legend;
    const auto& snapshot = frame().snapshot;
    if (!snapshot) return legend;
    for (const LandscapeOverlay& overlay : overlays())
        std::ranges::move(overlay.draw(snapshot->probes, canvas), std::back_inserter(legend));
    const auto ring = [&](QPointF pixel, double radius, const QColor& colour) {
        if (canvas.axes.holds(pixel))
            drawPointMark(canvas.painter, pixel, radius, {{}, colour, LegendEntry::Mark::ring});
    };
    if (function().leastValue()) ring(canvas.pixelOf(function().optimum(), 0), 12, theme().text);
    if (!snapshot->best.x.empty())
        ring(canvas.pixelOf(snapshot->best.x, snapshot->bestCost.error.value_or(snapshot->bestCost.real)),
             7.5, theme().contrast);
    return legend;
}

void LandscapeView::drawKey(QPainter& painter, const QRectF& row, LandscapeOverlay::Legend entries) const {
    using Mark = LegendEntry::Mark;
    entries.push_back({"Best", theme().contrast, Mark::ring});
    if (function().leastValue()) entries.push_back({"Optimum", theme().text, Mark::ring});
    if (across_ != up_ && !function().isBlackBox())
        entries.push_back({"Low cost", landscapeColour(0), Mark::block});
    if (landscape_ && across_ != up_ && std::ranges::min(landscape_->heights) < 0)
        entries.push_back({"No value", theme().faint, Mark::block});
    drawLegend(painter, row, entries);
}

void LandscapeView::drawPlaceReadOut(QPainter& painter, const PlotAxes& axes, QPointF mouse) const {
    if (!landscape_) return;
    const LandscapeCut& cut = landscape_->cut;
    const auto cellOf = [](double share, int cells) {
        return static_cast<int>(std::clamp(share * cells, 0.0, cells - 1.0));
    };
    const int column = cellOf(cut.x.shareOf(axes.valueAt(mouse.x())), landscape_->columns);
    const int row = cellOf(1 - cut.y.shareOf(y_.at((plotArea_.bottom() - mouse.y()) / plotArea_.height())),
                           landscape_->rows);
    QStringList lines{"Cost " + formatNumber(function().valueOfScore(
                                    landscape_->scores[row * landscape_->columns + column])),
                      nameOf(across_) + " " + formatNumber(cut.x.at((column + 0.5) / landscape_->columns))};
    if (across_ != up_)
        lines << nameOf(up_) + " " + formatNumber(cut.y.at(1 - (row + 0.5) / landscape_->rows));
    drawReadOut(painter, rect(), mouse, lines);
}

void LandscapeView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) heat_ = {};
    Figure::changeEvent(event);
}

void LandscapeView::dragged(QPointF by) {
    if (frame().scene) look(x_.moved(-by.x() / plotArea_.width()), y_.moved(by.y() / plotArea_.height()));
}

void LandscapeView::wheelEvent(QWheelEvent* event) {
    const QPointF from = event->position() - plotArea_.bottomLeft();
    zoomAt({from.x() / plotArea_.width(), -from.y() / plotArea_.height()},
           std::pow(1.002, event->angleDelta().y()));
}

void LandscapeView::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    fit();
}

}  // namespace heuriscope::ui
