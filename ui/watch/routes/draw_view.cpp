#include "ui/watch/routes/draw_view.hpp"

#include <QApplication>
#include <QMouseEvent>
#include <algorithm>
#include <utility>

#include "engine/problems/routing/drawing.hpp"
#include "ui/plots/annotations.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

DrawView::DrawView() : TourView("draw", "Draw the problem") {
    setCursor(Qt::CrossCursor);
    holdStillForDrawing();
    setContextMenuPolicy(Qt::PreventContextMenu);
    setAccessibleDescription(
        "Click to add a city, drag one to move it, right-click to delete it, and double-click to make it the "
        "depot.");
}

bool DrawView::Grip::hasMoved() const {
    return (to - from).manhattanLength() > QApplication::startDragDistance() / 2.0;
}

void DrawView::frameChanged(const Frame& previous) {
    TourView::frameChanged(previous);
    if (previous.scene && previous.scene->loaded == frame().scene->loaded) return;
    drawable_ = canBeDrawn(instance());
    grip_.reset();
}

void DrawView::draw(QPainter& painter, QSizeF size, Medium medium) {
    TourView::draw(painter, size, medium);
    if (medium == Medium::screen && grip_ && grip_->city && grip_->hasMoved()) drawGrip(painter);
}

void DrawView::drawKey(QPainter& painter, const QRectF& row, bool live) const {
    if (painter.device() != this) return TourView::drawKey(painter, row, live);
    const QString hint =
        drawable_ ? "Click: add  ·  Drag: move  ·  Right-click: delete  ·  Double-click: make it the depot"
                  : "A map does not give these distances, so its cities are fixed. Generate others to draw.";
    drawLabel(painter, row, Qt::AlignVCenter, hint, theme().smallFont(),
              drawable_ ? theme().muted : theme().contrast, Qt::ElideRight);
}

void DrawView::drawGrip(QPainter& painter) const {
    painter.setPen(QPen(theme().contrast, 1.5, Qt::DashLine));
    if (const auto& snapshot = frame().snapshot) {
        const Tour& tour = snapshot->best.tour;
        const auto at = std::ranges::find(tour, *grip_->city) - tour.begin() + std::ssize(tour);
        for (const int side : {-1, 1})
            painter.drawLine(grip_->to, pixelOf(tour[(at + side) % std::ssize(tour)]));
    }
    if (grip_->city == frame().scene->routing().depot())
        return drawDiamond(painter, grip_->to, 8, theme().contrast);
    drawPointMark(painter, grip_->to, 5, {{}, theme().contrast, LegendEntry::Mark::dot});
}

std::optional<City> DrawView::cityAt(QPointF pixel) const {
    double nearest = 9;
    std::optional<City> found;
    for (City city = 0; city < instance().size; ++city) {
        if (const double away = QLineF(pixel, pixelOf(city)).length(); away < nearest)
            std::tie(nearest, found) = std::pair(away, city);
    }
    return found;
}

Point DrawView::placeAt(QPointF pixel) const {
    const QRectF box = mapBox(size(), {});
    const QPointF inside(std::clamp(pixel.x(), box.left(), box.right()),
                         std::clamp(pixel.y(), box.top(), box.bottom()));
    const Point spot = spotAt(inside);
    return placeOnMap(instance(), frame().scene->loaded->layout, spot,
                      spotAt(inside + QPointF(1, 0)).x - spot.x);
}

void DrawView::dragged(QPointF by) {
    if (grip_) grip_->to += by;
    if (!grip_ || (!grip_->city && grip_->hasMoved())) TourView::dragged(by);
}

void DrawView::mousePressEvent(QMouseEvent* event) {
    TourView::mousePressEvent(event);
    justAdded_ = false;
    if (!drawable_) return;
    const auto city = cityAt(event->position());
    if (event->button() == Qt::LeftButton) grip_ = {event->position(), event->position(), city};
    if (event->button() == Qt::RightButton && city && instance().size > 1)
        Q_EMIT drawn(withCityDeleted(instance(), *city));
}

void DrawView::mouseReleaseEvent(QMouseEvent* event) {
    auto grip = std::exchange(grip_, std::nullopt);
    update();
    if (!grip || event->button() != Qt::LeftButton) return;
    grip->to = event->position();
    justAdded_ = !grip->city && !grip->hasMoved();
    if (justAdded_) Q_EMIT drawn(withCityAdded(instance(), placeAt(grip->to)));
    if (grip->city && grip->hasMoved())
        Q_EMIT drawn(withCityMoved(instance(), *grip->city, placeAt(grip->to)));
}

void DrawView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!drawable_) return TourView::mouseDoubleClickEvent(event);
    const auto city = cityAt(event->position());
    // Quick clicks on the empty map add cities, and on cities with the right button delete them.
    if (!city || event->button() != Qt::LeftButton) return mousePressEvent(event);
    if (city != kDepot && !justAdded_) Q_EMIT drawn(withDepotAt(instance(), *city));
}

void DrawView::keyPressEvent(QKeyEvent* event) {
    const auto city = drawable_ && pointer() ? cityAt(*pointer()) : std::nullopt;
    if (event->key() != Qt::Key_Delete || !city || instance().size == 1)
        return TourView::keyPressEvent(event);
    Q_EMIT drawn(withCityDeleted(instance(), *city));
}

}  // namespace heuriscope::ui
