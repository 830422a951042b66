#include "ui/watch/populations/landscape_view.hpp"

#include <QKeyEvent>
#include <QWheelEvent>
#include <algorithm>

#include "ui/support/background.hpp"
#include "ui/watch/populations/best_point.hpp"

namespace heuriscope::ui {
namespace {

/// As a share of the range in view: about a pixel.
constexpr double kVisibleOffset = 0.002;

/// Moved, and if need be cut, to lie within `whole`.
Range within(Range range, Range whole) {
    if (range.span() >= whole.span()) return whole;
    const double low = std::max(std::min(range.low, whole.high - range.span()), whole.low);
    return {low, low + range.span()};
}

}  // namespace

LandscapeView::LandscapeView() : Figure("landscape", "Landscape") {
    setMinimumSize(260, 180);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleDescription(
        "Scroll to zoom, double-click to fit. Drag or use the arrow keys to move the map, or to turn the "
        "surface.");
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &LandscapeView::refresh);
}

void LandscapeView::setVariables(int across, int up) {
    areVariablesChosen_ = true;
    turnTo(across, up);
}

void LandscapeView::turnTo(int across, int up) {
    across_ = across;
    up_ = up;
    landscape_.reset();
    if (frame().scene) look(rangeOf(function(), across_), rangeOf(function(), up_));
}

void LandscapeView::setSurface(bool isSurface) {
    isSurface_ = isSurface;
    update();
}

void LandscapeView::lookAs(const LandscapeView& other) {
    isSurface_ = other.isSurface_;
    viewpoint_ = other.viewpoint_;
    if (frame().scene != other.frame().scene) return;
    setVariables(other.across_, other.up_);
    look(other.x_, other.y_);
    trails_.add(other.trails_.path());
}

void LandscapeView::fit() {
    viewpoint_ = {};
    if (frame().scene) look(rangeOf(function(), across_), rangeOf(function(), up_));
}

/// A surface cannot be moved, so it closes in on the best point.
void LandscapeView::zoomBy(double factor) {
    if (showsSurface() && hasBest()) {
        const std::vector<double>& best = frame().snapshot->best.x;
        x_ = x_.moved(x_.shareOf(best[across_]) - 0.5);
        y_ = y_.moved(y_.shareOf(best[up_]) - 0.5);
    }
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
    if (previous.scene != frame().scene) {
        trails_ = {};
        recalledUpTo_ = -1;
        areVariablesChosen_ = false;
        turnTo(0, std::min(1, function().dimension() - 1));
    }
    if (!frame().snapshot) return;
    trails_.follow(*frame().snapshot);
    recallPath();
    turnToUnsolvedVariables();
    if (previous.snapshot == nullptr || !rest_.isActive()) refresh();
}

/// It would look solved if it seemed to hold the optimum, while other variables are much further from it.
bool LandscapeView::showsOptimum() const {
    constexpr double kMuchFurther = 8;
    if (function().optimum().empty()) return false;
    if (!hasBest()) return true;
    std::vector<double> offsets = offsetsFromOptimum(function(), frame().snapshot->best.x);
    const double shown = std::max(std::exchange(offsets[across_], 0), std::exchange(offsets[up_], 0));
    const double zoom = rangeOf(function(), across_).span() / x_.span();
    return std::ranges::max(offsets) <= std::max(kMuchFurther * shown, kVisibleOffset / zoom);
}

/// Not once the user has chosen where to look.
void LandscapeView::turnToUnsolvedVariables() {
    if (areVariablesChosen_ || x_ != rangeOf(function(), across_) || function().optimum().empty() ||
        showsOptimum())
        return;
    const std::vector<int> furthest = furthestFirst(function(), frame().snapshot->best.x);
    turnTo(std::min(furthest[0], furthest[1]), std::max(furthest[0], furthest[1]));
    Q_EMIT variablesChanged(across_, up_);
}

void LandscapeView::recallPath() {
    const auto latest = frame().latest ? frame().latest : frame().snapshot;
    const bool rests = frame().latest || latest->stopReason;
    if (!rests || runFile_.isEmpty() ||
        std::exchange(recalledUpTo_, latest->iterations) == latest->iterations)
        return;
    inBackground(
        this,
        [file = runFile_.toStdString(), scene = frame().scene, latest] {
            return Trails::recordedPath(file, scene->problem, *latest);
        },
        [this, scene = frame().scene](const Trails::Path& path) {
            if (scene == frame().scene) trails_.add(path);
            update();
        });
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
        this,
        [scene = frame().scene, cut = wantedCut()] {
            return surveyLandscape(*scene->problem.as<FunctionProblem>(), cut);
        },
        [this, scene = frame().scene](const Landscape& result) {
            surveying_ = false;
            const bool fits = scene == frame().scene && result.cut.across == across_ && result.cut.up == up_;
            if (fits) landscape_ = result;
            bitmap_ = {};
            rest_.start(fits && result.cut.x == x_ && result.cut.y == y_ ? kRestMilliseconds : 0);
            update();
        });
}

void LandscapeView::dragged(QPointF by) {
    if (showsSurface()) {
        viewpoint_ = viewpoint_.turned(by);
    } else if (frame().scene) {
        look(x_.moved(-by.x() / plotArea_.width()), y_.moved(by.y() / plotArea_.height()));
    }
}

void LandscapeView::keyPressEvent(QKeyEvent* event) {
    const std::optional<QPointF> step = dragOfKey(*event);
    if (!step) return Figure::keyPressEvent(event);
    dragged(*step);
    update();
}

void LandscapeView::wheelEvent(QWheelEvent* event) {
    const double factor = std::pow(1.002, event->angleDelta().y());
    if (showsSurface()) return zoomBy(factor);
    const QPointF from = event->position() - plotArea_.bottomLeft();
    zoomAt({from.x() / plotArea_.width(), -from.y() / plotArea_.height()}, factor);
}

void LandscapeView::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    fit();
}

}  // namespace heuriscope::ui
