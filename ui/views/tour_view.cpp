#include "ui/views/tour_view.hpp"

#include <QKeyEvent>
#include <QWheelEvent>
#include <algorithm>

#include "ui/models/format.hpp"
#include "ui/models/shared_edges.hpp"
#include "ui/theme/theme.hpp"
#include "ui/views/annotations.hpp"
#include "ui/views/route_painter.hpp"

namespace heuriscope::ui {
namespace {

constexpr int kArrivalShades = 48;
constexpr int kFlashShades = 6;

QRectF visibleArea(QSizeF size) {
    return {0, 0, size.width(), size.height() - smallRowHeight() - 2};
}

QRectF mapArea(QSizeF size) {
    constexpr double kMargin = 12;
    return visibleArea(size).adjusted(kMargin, kMargin, -kMargin, -kMargin);
}

QString layoutNote(MapLayout::Kind kind) {
    switch (kind) {
        case MapLayout::Kind::computed: return "Computed layout: not to scale";
        case MapLayout::Kind::flattened: return "Seen from above: z is not shown";
        case MapLayout::Kind::geographic: return "North is up";
        case MapLayout::Kind::plane: break;
    }
    return {};
}

QString describePlace(const Instance& instance, City city) {
    const Point& point = instance.points[city];
    if (instance.norm != Norm::geo) {
        const QString plane = "x " + formatNumber(point.x) + "   y " + formatNumber(point.y);
        return point.z == 0 ? plane : plane + "   z " + formatNumber(point.z);
    }
    const auto angle = [](double packed, const char* positive, const char* negative) {
        return QString::number(std::abs(geoDegrees(packed)), 'f', 2) + "° " +
               (packed < 0 ? negative : positive);
    };
    return angle(point.x, "N", "S") + "   " + angle(point.y, "E", "W");
}

}  // namespace

TourView::TourView() : Figure("tour", "Best route") {
    setMinimumSize(260, 220);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleDescription("Scroll to zoom, drag or use the arrow keys to move, double-click to fit.");
    // A little longer than a frame, so that it fires only when no frames are coming.
    fade_.setInterval(45);
    fade_.setSingleShot(true);
    connect(&fade_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
}

QPointF TourView::pixelOf(City city) const {
    return camera_.toPixel(frame().scene->loaded->layout.points[city], mapArea(size()));
}

void TourView::zoomBy(double factor) {
    camera_.zoomAt(mapArea(size()).center(), factor, mapArea(size()));
    update();
}

void TourView::fit() {
    camera_.fit();
    update();
}

void TourView::frameChanged(const Frame& previous) {
    const auto& [scene, snapshot] = frame();
    if (!previous.scene || previous.scene->loaded != scene->loaded)
        camera_ = MapCamera(scene->loaded->layout.points);
    if (!snapshot) {
        ages_ = {};
    } else if (!previous.snapshot || previous.snapshot->best != snapshot->best) {
        ages_.follow(snapshot->best, Clock::now());
        arrivals_ = scene->routing().arrivalTimes(snapshot->best);
    }
}

void TourView::draw(QPainter& painter, QSizeF size, Medium medium) {
    const auto& [scene, snapshot] = frame();
    const QRectF visible = visibleArea(size);
    if (!scene)
        return drawMessage(painter, visible, "Pick an instance on the left, or drop a TSPLIB file here.");

    const bool onScreen = medium == Medium::screen;
    RoutePainter route(painter, scene->loaded->layout, camera_, mapArea(size), visible,
                       onScreen ? RoutePainter::Priority::speed : RoutePainter::Priority::quality);
    if (snapshot) {
        if (onScreen && showsCurrent()) {
            route.drawEdges(snapshot->current, 1, std::array{theme().faded(theme().muted, 0.45)},
                            [this](int edge) { return isDrawn(edge) ? 0 : -1; });
        }
        if (snapshot->portrait) drawPopulation(route);
        drawBest(route);
        if (onScreen) drawFlashes(route);
        if (!scene->routing().isSymmetric()) {
            const int edges = scene->routing().size();
            route.drawArrows(snapshot->best, isDrawn(edges - 1) ? edges : edges - 1, theme().muted);
        }
    }
    route.drawCities(withAlpha(theme().text, 0.85));
    if (visible.contains(route.pixel(kDepot))) drawDiamond(painter, route.pixel(kDepot), 9, theme().contrast);
    drawKey(painter, {0, visible.bottom() + 2, size.width(), smallRowHeight()}, medium);

    hovered_ = onScreen && pointer() ? route.cityNear(*pointer()) : std::nullopt;
    if (!hovered_) return;
    painter.setPen(QPen(theme().text, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(route.pixel(*hovered_), 7, 7);
    drawReadOut(painter, visible, route.pixel(*hovered_), describeCity(*hovered_));
}

bool TourView::showsCurrent() const {
    return frame().snapshot && !frame().snapshot->stopReason && !frame().scene->hasPopulation;
}

/// A path does not return to the depot.
bool TourView::isDrawn(int edge) const {
    return frame().scene->routing().edgeWeights()(edge) > 0;
}

/// The more routes share an edge, the stronger it is.
void TourView::drawPopulation(RoutePainter& route) const {
    constexpr double kMostInk =
        300'000;  // Pixels of line. Random routes have far more than a frame can draw.
    constexpr int kShades = 12;
    const int size = frame().scene->routing().size();
    const auto edges = sharedEdges(*frame().snapshot->portrait, isDrawn(size - 1) ? size : size - 1);
    int count = 0;
    for (double ink = 0; count < std::ssize(edges) && ink < kMostInk; ++count)
        ink += 20 + (route.pixel(edges[count].one) - route.pixel(edges[count].other)).manhattanLength();
    std::array<QColor, kShades + 1> shades;
    for (int shade = 0; shade <= kShades; ++shade)
        shades[shade] = theme().faded(theme().muted, 0.1 + 0.7 * shade / kShades);
    route.drawEdges(
        count, [&](int at) { return std::pair(edges[at].one, edges[at].other); }, 1, shades,
        [&](int at) { return static_cast<int>(kShades * edges[at].share); });
}

void TourView::drawBest(RoutePainter& route) const {
    const RoutingProblem& problem = frame().scene->routing();
    const Tour& best = frame().snapshot->best;
    if (!problem.isLatency())
        return route.drawEdges(best, route.edgeWidth(), std::array{theme().accent}, [](int) { return 0; });
    std::array<QColor, kArrivalShades> shades;
    for (int shade = 0; shade < kArrivalShades; ++shade)
        shades[shade] = theme().rampAt(shade / (kArrivalShades - 1.0));
    const double last = arrivals_[problem.edgeWeights().first];
    route.drawEdges(best, route.edgeWidth(), shades, [&](int edge) {
        if (!isDrawn(edge)) return -1;
        return last > 0 ? static_cast<int>(std::lround((kArrivalShades - 1) * arrivals_[edge + 1] / last))
                        : 0;
    });
}

void TourView::drawFlashes(RoutePainter& route) {
    const auto now = Clock::now();
    if (!ages_.anyFresh(now)) return;
    std::array<QColor, kFlashShades> shades;
    for (int shade = 0; shade < kFlashShades; ++shade) {
        shades[shade] = withAlpha(theme().contrast, (shade + 1.0) / kFlashShades);
    }
    const Tour& best = frame().snapshot->best;
    route.drawEdges(best, route.edgeWidth() + 0.8, shades, [&](int edge) {
        return isDrawn(edge)
                   ? static_cast<int>(std::ceil(kFlashShades * ages_.freshness(best[edge], now))) - 1
                   : -1;
    });
    fade_.start();
}

void TourView::drawKey(QPainter& painter, const QRectF& row, Medium medium) const {
    using Mark = LegendEntry::Mark;
    const Scene& scene = *frame().scene;
    const QString note = layoutNote(scene.loaded->layout.kind);
    painter.setFont(theme().smallFont(QFont::DemiBold));
    painter.setPen(theme().muted);
    painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter, note);

    std::vector<LegendEntry> entries{{"Depot", theme().contrast, Mark::diamond}};
    entries.push_back(scene.routing().isLatency() ? LegendEntry{"Best, early to late", {}, Mark::ramp}
                                                  : LegendEntry{"Best", theme().accent});
    if (scene.hasPopulation) entries.push_back({"Population", theme().faded(theme().muted, 0.45)});
    if (medium == Medium::screen && showsCurrent()) {
        entries.push_back({"New edge", theme().contrast});
        entries.push_back({"Current", theme().faded(theme().muted, 0.45)});
    }
    drawLegend(painter, row.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(note) - 8, 0), entries);
}

QStringList TourView::describeCity(City city) const {
    const Instance& instance = frame().scene->routing().instance();
    QStringList lines{"City " + QString::number(city + 1) + (city == kDepot ? " (depot)" : "")};
    if (!instance.points.empty()) lines << describePlace(instance, city);
    if (const auto& snapshot = frame().snapshot; snapshot && city != kDepot) {
        const auto position = std::ranges::find(snapshot->best, city) - snapshot->best.begin();
        lines << "Stop " + grouped(position) + " of " + grouped(instance.size - 1)
              << "Reached after " + formatNumber(arrivals_[position]) + " " + distanceUnit(instance);
    }
    return lines;
}

void TourView::dragged(QPointF by) {
    camera_.pan(by, mapArea(size()));
}

void TourView::wheelEvent(QWheelEvent* event) {
    camera_.zoomAt(event->position(), std::pow(1.002, event->angleDelta().y()), mapArea(size()));
    update();
}

void TourView::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    fit();
}

void TourView::keyPressEvent(QKeyEvent* event) {
    constexpr double kStep = 40;
    switch (event->key()) {
        case Qt::Key_Left: dragged({kStep, 0}); break;
        case Qt::Key_Right: dragged({-kStep, 0}); break;
        case Qt::Key_Up: dragged({0, kStep}); break;
        case Qt::Key_Down: dragged({0, -kStep}); break;
        default: return Figure::keyPressEvent(event);
    }
    update();
}

}  // namespace heuriscope::ui
