#include "ui/plots/chart_view.hpp"

#include <QMouseEvent>
#include <algorithm>

#include "ui/plots/annotations.hpp"
#include "ui/plots/paragraph.hpp"
#include "ui/plots/series_look.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

std::vector<Hotspot> drawChart(QPainter& painter, QSizeF size, const Chart& chart, ChartWords words) {
    const QRectF rest = drawTitleAndCaption(painter, size, words.title ? toQString(chart.title) : QString(),
                                            words.caption ? toQString(chart.caption) : QString());
    const double legendTop = rest.bottom() - drawSeriesLegend(nullptr, {}, size.width(), chart);
    drawSeriesLegend(&painter, {0, legendTop}, size.width(), chart);
    return drawPlot(painter,
                    {0, rest.top(), size.width(), std::max(legendTop - rest.top(), 5 * smallRowHeight())},
                    chart);
}

ChartView::ChartView() {
    setObjectName("chart");
    setAccessibleName("The study's figure");
    setMouseTracking(true);
    setMinimumHeight(200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ChartView::setChart(std::optional<Chart> chart, const QString& message) {
    chart_ = std::move(chart);
    message_ = message;
    spots_.clear();
    setAccessibleDescription(chart_ ? toQString(chart_->title + ". " + chart_->caption) : message);
    update();
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!chart_) return drawMessage(painter, rect(), message_);
    spots_ = drawChart(painter, size(), *chart_, {.title = false});
    if (const Hotspot* spot = pointer_ ? spotAt(*pointer_) : nullptr)
        drawReadOut(painter, rect(), *pointer_, describe(*spot));
}

const Hotspot* ChartView::spotAt(QPointF place) const {
    const auto spot = std::ranges::min_element(spots_, {}, [place](const Hotspot& one) {
        return one.area.contains(place) ? QLineF(place, one.area.center()).length() : HUGE_VAL;
    });
    return spot != spots_.end() && spot->area.contains(place) ? &*spot : nullptr;
}

QStringList ChartView::describe(const Hotspot& spot) const {
    const Chart::Point& point = spot.point;
    const auto& names = chart_->x.categories;
    const std::string& series = chart_->series[spot.series].name;
    const auto number = [](double value) { return toQString(shortNumber(value, 4)); };
    QStringList lines{
        number(point.y),
        toQString(chart_->x.title) + ": " +
            (names.empty() ? number(point.x) : toQString(names[static_cast<std::size_t>(point.x)]))};
    if (point.high > point.low) lines.front() += " (" + number(point.low) + " to " + number(point.high) + ")";
    if (!series.empty()) lines << toQString(series);
    if (!point.trial.empty()) lines << "Click to watch its median run";
    return lines;
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    const Hotspot* spot = spotAt(*pointer_);
    setCursor(spot != nullptr && !spot->point.trial.empty() ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    const Hotspot* spot = spotAt(event->position());
    if (event->button() == Qt::LeftButton && spot != nullptr && !spot->point.trial.empty())
        Q_EMIT trialClicked(std::string(spot->point.trial));
}

void ChartView::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    update();
}

}  // namespace heuriscope::ui
