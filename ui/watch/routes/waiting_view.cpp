#include "ui/watch/routes/waiting_view.hpp"

#include <algorithm>

#include "ui/plots/annotations.hpp"
#include "ui/plots/plot_axes.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

/// A bar for each stop, or for each few where they would be thinner than two pixels.
QPolygonF staircase(const std::vector<double>& arrivals, const PlotAxes& axes) {
    const std::size_t stops = arrivals.size() - 1;
    const std::size_t stride = 1 + 2 * stops / static_cast<std::size_t>(std::max(axes.plot().width(), 1.0));
    QPolygonF outline{axes.plot().bottomLeft()};
    for (std::size_t before = 0; before < stops; before += stride) {
        const std::size_t stop = std::min(before + stride, stops);
        if (stride == 1) outline << axes.toPixel({static_cast<double>(before), arrivals[stop]});
        outline << axes.toPixel({static_cast<double>(stop), arrivals[stop]});
    }
    return outline << axes.plot().bottomRight();
}

}  // namespace

WaitingView::WaitingView() : Figure("waiting", "Waiting times") {
    setMinimumSize(260, 90);
}

void WaitingView::frameChanged(const Frame& previous) {
    const auto& [scene, snapshot, latest] = frame();
    if (!snapshot || !scene->routing().isLatency()) return arrivals_.clear();
    if (previous.snapshot && previous.snapshot->best.tour == snapshot->best.tour) return;
    arrivals_ = scene->routing().arrivalTimes(snapshot->best.tour);
    arrivals_.resize(countedEdges(scene->routing()) + 1);
}

void WaitingView::draw(QPainter& painter, QSizeF size, Medium medium) {
    const QRectF area({}, size);
    if (arrivals_.size() < 2)
        return drawMessage(painter, area, "Each customer's wait appears with the first route.");
    const auto stops = static_cast<double>(arrivals_.size() - 1);
    const double longest = arrivals_.back() > 0 ? arrivals_.back() : 1;
    const QString unit = distanceUnit(frame().scene->routing().instance());
    const PlotAxes axes(area, {"Stops, in order", {0, stops}},
                        {"Wait (" + unit + "); the area is the cost", {0, longest}});
    axes.draw(painter);
    painter.setPen(Qt::NoPen);
    painter.setBrush(rampGradient(axes.plot().bottomLeft(), axes.plot().topLeft()));
    painter.drawPolygon(staircase(arrivals_, axes));

    const auto mouse = medium == Medium::screen ? pointer() : std::nullopt;
    if (!mouse || !axes.plot().contains(*mouse)) return;
    const double stop = std::clamp(std::ceil(axes.valueAt(mouse->x())), 1.0, stops);
    const auto position = static_cast<std::size_t>(stop);
    const Tour& best = frame().snapshot->best.tour;
    const QPointF top = axes.toPixel({stop - 0.5, arrivals_[position]});
    painter.setPen(QPen(theme().text, 1));
    painter.drawLine(top, QPointF(top.x(), axes.plot().bottom()));
    drawReadOut(painter, area, top,
                {"Stop " + formatNumber(stop) + ": city " + QString::number(best[position % best.size()] + 1),
                 "Waits " + formatNumber(arrivals_[position]) + " " + unit});
}

}  // namespace heuriscope::ui
