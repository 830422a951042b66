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
constexpr double kBetweenDevices = 6;

double laneHeight(int streams) {
    return std::max(kLaneHeight, streams * (smallRowHeight() - 2));
}

double deviceHeight(int streams) {
    return 3 * smallRowHeight() + laneHeight(streams) + 3 * kSpacing;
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

/// Returns the seconds that the lanes span.
double drawLanes(QPainter& painter, const QRectF& area, const DeviceUsage& usage) {
    constexpr double kLongestSpan = 0.1;
    // With several streams, few enough launches for their names to fit.
    const auto all = static_cast<int>(usage.recent.size());
    const int shown = usage.streams > 1 ? std::min(all, 12 * usage.streams) : all;
    const std::vector<Activity> recent(usage.recent.end() - shown, usage.recent.end());
    const double pitch = area.height() / usage.streams;
    const auto laneOf = [&](int stream) {
        return QRectF(area.left(), area.top() + stream * pitch, area.width(),
                      pitch - (usage.streams > 1 ? 1 : 0));
    };
    for (int stream = 0; stream < usage.streams; ++stream) painter.fillRect(laneOf(stream), theme().border);
    if (recent.empty()) return 0;
    const auto endOf = [](const Activity& activity) { return activity.start + asDuration(activity.seconds); };
    const auto end = endOf(std::ranges::max(recent, {}, endOf));
    const Range span{-std::clamp(secondsBetween(recent.front().start, end), 1e-6, kLongestSpan), 0};
    painter.setPen(theme().onAccent);
    for (const Activity& activity : recent) {
        const double start = secondsBetween(end, activity.start);
        if (start + activity.seconds < span.low) continue;
        // Even the shortest copy gets a pixel, so that it can be seen at all.
        const QRectF lane = laneOf(activity.stream);
        const double left = std::clamp(span.shareOf(start) * lane.width(), 0.0, lane.width() - 1);
        const double right = std::max(span.shareOf(start + activity.seconds) * lane.width() - 1, left + 1);
        const QRectF bar(lane.left() + std::floor(left), lane.top(), std::round(right - left), lane.height());
        painter.fillRect(bar, activity.kind == Activity::Kind::kernel ? theme().accent : theme().contrast);
        const QString name = toQString(activity.name);
        if (QFontMetricsF(painter.font()).horizontalAdvance(name) + 4 < bar.width())
            painter.drawText(bar, Qt::AlignCenter | Qt::TextDontClip, name);
    }
    return span.span();
}

}  // namespace

DeviceView::DeviceView() : Figure("devices", "Device time") {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    holdSteady();
}

QSize DeviceView::sizeHint() const {
    if (!frame().snapshot) return {260, static_cast<int>(deviceHeight(1))};
    double height = -kBetweenDevices;
    for (const DeviceUsage& usage : frame().snapshot->devices)
        height += deviceHeight(usage.streams) + kBetweenDevices;
    return {260, static_cast<int>(height)};
}

void DeviceView::frameChanged(const Frame& /*previous*/) {
    if (frame().snapshot && sizeHint().height() != height()) updateGeometry();
}

void DeviceView::draw(QPainter& painter, QSizeF size, Medium medium) {
    if (!frame().snapshot) return drawMessage(painter, {{}, size}, "Timing appears once a run has started.");
    QRectF area(0, 0, size.width(), 0);
    for (const DeviceUsage& usage : frame().snapshot->devices) {
        area.setHeight(deviceHeight(usage.streams));
        drawDevice(painter, area, usage, medium);
        area.translate(0, area.height() + kBetweenDevices);
    }
}

void DeviceView::drawDevice(QPainter& painter, const QRectF& area, const DeviceUsage& usage,
                            Medium medium) const {
    const double total = std::max(usage.kernelSeconds + usage.copySeconds + usage.idleSeconds, 1e-12);
    const auto share = [total](double seconds) {
        return QString::number(100 * seconds / total, 'f', 1) + "%";
    };
    const Snapshot& run = *frame().snapshot;
    const QString rate =
        compact(run.evaluationsPerSecond()) + (frame().scene->hasPopulation ? " evaluations/s" : " moves/s");

    QRectF row(area.left(), area.top(), area.width(), smallRowHeight());
    writeRow(painter, row, toQString(usage.info.id() + "  " + usage.info.name),
             run.devices.size() == 1 ? rate : QString(), theme().text);
    const QRectF lane(area.left(), row.bottom() + kSpacing, area.width(), laneHeight(usage.streams));
    const double span = drawLanes(painter, lane, usage);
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
