#include "ui/views/device_view.hpp"

#include <algorithm>

#include "ui/models/axis.hpp"
#include "ui/models/format.hpp"
#include "ui/theme/theme.hpp"
#include "ui/views/annotations.hpp"

namespace heuriscope::ui {
namespace {

constexpr double kLaneHeight = 20;
constexpr double kSpacing = 3;

double deviceHeight() {
    return 3 * smallRowHeight() + kLaneHeight + 3 * kSpacing;
}

QString formatDuration(double seconds) {
    if (seconds >= 1) return formatSeconds(seconds);
    return seconds >= 1e-3 ? QString::number(seconds * 1e3, 'f', 1) + " ms"
                           : QString::number(seconds * 1e6, 'f', 1) + " µs";
}

/// Left and right ends of a row. The right one is kept whole.
void writeRow(QPainter& painter, const QRectF& row, const QString& left, const QString& right,
              const QColor& colour) {
    painter.setFont(theme().smallFont());
    painter.setPen(theme().muted);
    painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter, right);
    const QFontMetricsF metrics(painter.font());
    painter.setPen(colour);
    painter.drawText(
        row, Qt::AlignVCenter,
        metrics.elidedText(left, Qt::ElideRight, row.width() - metrics.horizontalAdvance(right) - 8));
}

/// Returns the seconds that the lane spans.
double drawLane(QPainter& painter, const QRectF& lane, const std::deque<Activity>& recent) {
    constexpr double kLongestSpan = 0.1;
    painter.fillRect(lane, theme().border);
    if (recent.empty()) return 0;
    const auto end = recent.back().start + asDuration(recent.back().seconds);
    const Range span{-std::clamp(secondsBetween(recent.front().start, end), 1e-6, kLongestSpan), 0};
    for (const Activity& activity : recent) {
        const double start = secondsBetween(end, activity.start);
        if (start + activity.seconds < span.low) continue;
        // Even the shortest copy gets a pixel, so that it can be seen at all.
        const double left = std::clamp(span.shareOf(start) * lane.width(), 0.0, lane.width() - 1);
        const double right = std::max(span.shareOf(start + activity.seconds) * lane.width() - 1, left + 1);
        painter.fillRect(
            QRectF(lane.left() + std::floor(left), lane.top(), std::round(right - left), lane.height()),
            activity.kind == Activity::Kind::kernel ? theme().accent : theme().contrast);
    }
    return span.span();
}

}  // namespace

DeviceView::DeviceView() : Figure("devices", "Device time") {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

QSize DeviceView::sizeHint() const {
    const double devices = shown_ ? static_cast<double>(shown_->devices.size()) : 1;
    return {260, static_cast<int>(devices * deviceHeight())};
}

void DeviceView::frameChanged(const Frame& /*previous*/) {
    constexpr double kSecondsBetweenLanes = 0.25;
    const auto& latest = frame().snapshot;
    const bool racing =
        latest && shown_ && !latest->stopReason && latest->iterations > shown_->iterations + 1;
    if (racing && secondsSince(shownAt_) < kSecondsBetweenLanes) return;
    shown_ = latest;
    shownAt_ = Clock::now();
}

void DeviceView::draw(QPainter& painter, QSizeF size, Medium medium) {
    if (!shown_) return drawMessage(painter, {{}, size}, "Timing appears once a run has started.");
    QRectF area(0, 0, size.width(), deviceHeight());
    for (const DeviceUsage& usage : shown_->devices) {
        drawDevice(painter, area, usage, medium);
        area.translate(0, deviceHeight());
    }
}

void DeviceView::drawDevice(QPainter& painter, const QRectF& area, const DeviceUsage& usage,
                            Medium medium) const {
    const double total = std::max(usage.kernelSeconds + usage.copySeconds + usage.idleSeconds, 1e-12);
    const auto share = [total](double seconds) {
        return QString::number(100 * seconds / total, 'f', 1) + "%";
    };
    const double rate = shown_->evaluationsPerSecond();

    QRectF row(area.left(), area.top(), area.width(), smallRowHeight());
    writeRow(painter, row, toQString(usage.info.id() + "  " + usage.info.name),
             compact(rate) + (frame().scene->hasPopulation ? " evaluations/s" : " moves/s"), theme().text);
    const QRectF lane(area.left(), row.bottom() + kSpacing, area.width(), kLaneHeight);
    const double span = drawLane(painter, lane, usage.recent);
    row.moveTop(lane.bottom() + kSpacing);
    writeRow(painter, row, span > 0 ? "The last " + formatDuration(span) : "No launches yet",
             "Memory " + formatBytes(usage.bytesAllocated) + " of " + formatBytes(usage.info.memoryBytes),
             theme().muted);
    row.translate(0, row.height() + kSpacing);
    constexpr auto kBlock = LegendEntry::Mark::block;
    drawLegend(painter, row,
               {{"Kernel " + share(usage.kernelSeconds), theme().accent, kBlock},
                {"Copy " + share(usage.copySeconds), theme().contrast, kBlock},
                {"Idle " + share(usage.idleSeconds), theme().border, kBlock}});

    const auto mouse = medium == Medium::screen ? pointer() : std::nullopt;
    if (!mouse || !area.contains(*mouse) || usage.secondsByName.empty()) return;
    std::vector<std::pair<std::string_view, double>> longest(usage.secondsByName.begin(),
                                                             usage.secondsByName.end());
    std::ranges::sort(longest, std::greater{}, [](const auto& entry) { return entry.second; });
    longest.resize(std::min<std::size_t>(longest.size(), 4));
    QStringList lines;
    for (const auto& [name, seconds] : longest)
        lines << toQString(name) + ": " + formatDuration(seconds) + ", " + share(seconds);
    drawReadOut(painter, area, *mouse, lines);
}

}  // namespace heuriscope::ui
