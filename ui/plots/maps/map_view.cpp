#include "ui/plots/maps/map_view.hpp"

#include <QKeyEvent>
#include <QWheelEvent>

#include "engine/problems/routing/place_names.hpp"
#include "ui/plots/annotations.hpp"

namespace heuriscope::ui {
namespace {

QRectF withinMargin(const QRectF& box) {
    constexpr double kMargin = 12;
    return box.adjusted(kMargin, kMargin, -kMargin, -kMargin);
}

}  // namespace

MapView::MapView(const QString& id, const QString& title) : Figure(id, title) {
    setMinimumSize(260, 220);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleDescription("Scroll to zoom, drag or use the arrow keys to move, double-click to fit.");
}

QPointF MapView::pixelOf(City city) const {
    return camera_.toPixel(frame().scene->loaded->layout.points[city], fittedArea());
}

void MapView::zoomBy(double factor) {
    camera_.zoomAt(fittedArea().center(), factor, fittedArea());
    update();
}

void MapView::fit() {
    if (frame().scene) camera_ = MapCamera(frame().scene->loaded->layout.points);
    update();
}

void MapView::focusOn(std::span<const City> cities) {
    constexpr double kShareOfView = 0.75;
    fit();
    QPolygonF pixels;
    for (const City city : cities) pixels << pixelOf(city);
    const QRectF box = pixels.boundingRect();
    const QRectF area = fittedArea();
    const double share = std::max(box.width() / area.width(), box.height() / area.height());
    if (share <= 0 || share >= kShareOfView) return;
    camera_.pan(area.center() - box.center(), area);
    zoomBy(kShareOfView / share);
}

QRectF MapView::mapBox(QSizeF size, QPointF /*near*/) const {
    return aboveLegend(size);
}

QRectF MapView::halfOfMap(QSizeF size, QPointF near, double headingHeight) {
    constexpr double kGutter = 24;
    QRectF box = aboveLegend(size).adjusted(0, headingHeight, -(size.width() + kGutter) / 2, 0);
    if (near.x() > size.width() / 2) box.moveRight(size.width());
    return box;
}

RoutePainter MapView::routePainter(QPainter& painter, const QRectF& box, Medium medium) const {
    RoutePainter route{
        painter, frame().scene->loaded->layout,
        camera_, withinMargin(box),
        box,     medium == Medium::screen ? RoutePainter::Priority::speed : RoutePainter::Priority::quality};
    route.setEnds(frame().scene->routing().depot(), frame().scene->routing().end());
    return route;
}

QRectF MapView::fittedArea(QPointF near) const {
    return withinMargin(mapBox(size(), near));
}

void MapView::frameChanged(const Frame& previous) {
    const LoadedInstance* before = previous.scene ? previous.scene->loaded.get() : nullptr;
    const LoadedInstance* now = frame().scene->loaded.get();
    if (before != now) names_ = now->instance ? namesOfCities(*now->instance) : std::vector<std::string>();
    if (before == nullptr || (holdsStill_ ? before->lineage != now->lineage : before != now)) fit();
}

void MapView::dragged(QPointF by) {
    camera_.pan(by, fittedArea());
}

void MapView::wheelEvent(QWheelEvent* event) {
    camera_.zoomAt(event->position(), std::pow(1.002, event->angleDelta().y()),
                   fittedArea(event->position()));
    update();
}

void MapView::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    fit();
}

void MapView::keyPressEvent(QKeyEvent* event) {
    const std::optional<QPointF> step = dragOfKey(*event);
    if (!step) return Figure::keyPressEvent(event);
    dragged(*step);
    update();
}

}  // namespace heuriscope::ui
