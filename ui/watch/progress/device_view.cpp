#include "ui/watch/progress/device_view.hpp"

#include <algorithm>

#include "ui/plots/annotations.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"
#include "ui/watch/progress/activity_lanes.hpp"

namespace heuriscope::ui {
namespace {

constexpr double kLaneHeight = 20;
constexpr double kSpacing = 3;
constexpr std::size_t kMostLanes = 8;

double laneHeight(int streams) {
    return std::max(kLaneHeight, streams * (smallRowHeight() - 2));
}

/// Of one among several.
double rowHeight(const DeviceUsage& usage) {
    return std::max(smallRowHeight() - 2, 4.0 * usage.streams);
}

/// Left and right ends of a row. The right one is kept whole.
void writeRow(QPainter& painter, const QRectF& row, const QString& left, const QString& right,
              const QColor& colour) {
    drawLabel(painter, row, Qt::AlignRight | Qt::AlignVCenter, right, theme().smallFont(), theme().muted);
    const QRectF rest = row.adjusted(0, 0, -QFontMetricsF(painter.font()).horizontalAdvance(right) - 8, 0);
    drawLabel(painter, rest, Qt::AlignVCenter, left, theme().smallFont(), colour, Qt::ElideMiddle);
}

QString percentOf(double seconds, double total, int decimals = 1) {
    return QString::number(100 * seconds / std::max(total, 1e-12), 'f', decimals) + "%";
}

QString describeSpan(double seconds) {
    return seconds > 0 ? "The last " + formatSeconds(seconds) : "No launches yet";
}

QString describeMemory(const DeviceUsage& usage) {
    return "Memory " + formatBytes(usage.bytesAllocated) + " of " + formatBytes(usage.info.memoryBytes);
}

QStringList longestActivities(const DeviceUsage& usage, std::size_t most) {
    std::vector<std::pair<std::string_view, double>> longest(usage.secondsByName.begin(),
                                                             usage.secondsByName.end());
    std::ranges::sort(longest, std::greater{}, [](const auto& entry) { return entry.second; });
    longest.resize(std::min(longest.size(), most));
    QStringList lines;
    for (const auto& [name, seconds] : longest)
        lines << toQString(name) + ": " + formatSeconds(seconds) + ", " +
                     percentOf(seconds, usage.totalSeconds());
    return lines;
}

std::span<const DeviceUsage> devicesOnShow(const Snapshot& run) {
    return std::span(run.devices).first(std::min(run.devices.size(), kMostLanes));
}

/// Means over all devices.
void drawShares(QPainter& painter, const QRectF& row, const std::vector<DeviceUsage>& devices, bool workers) {
    double total = 0;
    for (const DeviceUsage& usage : devices) total += usage.totalSeconds();
    const auto entry = [&](const char* name, double DeviceUsage::*seconds, const QColor& colour) {
        double sum = 0;
        for (const DeviceUsage& usage : devices) sum += usage.*seconds;
        return LegendEntry{name + (" " + percentOf(sum, total, workers && sum > total / 10 ? 0 : 1)), colour,
                           LegendEntry::Mark::block};
    };
    std::vector entries{entry("Kernel", &DeviceUsage::kernelSeconds, activityColour(Activity::Kind::kernel)),
                        entry("Copy", &DeviceUsage::copySeconds, activityColour(Activity::Kind::copy)),
                        entry("Idle", &DeviceUsage::idleSeconds, theme().border)};
    if (workers) {
        entries.insert(
            entries.begin() + 1,
            {entry("Exchange", &DeviceUsage::exchangeSeconds, activityColour(Activity::Kind::exchange)),
             entry("Waiting", &DeviceUsage::waitingSeconds, activityColour(Activity::Kind::waiting))});
    }
    drawLegend(painter, row, entries);
}

}  // namespace

DeviceView::DeviceView() : Figure("devices", "Device time") {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Minimum);
    holdSteady();
}

QSize DeviceView::sizeHint() const {
    const auto& run = frame().snapshot;
    double height = 3 * smallRowHeight() + 2 * kSpacing;
    if (!run || run->devices.size() == 1) {
        height += laneHeight(run ? run->devices.front().streams : 1) + kSpacing;
    } else {
        for (const DeviceUsage& usage : devicesOnShow(*run)) height += rowHeight(usage) + kSpacing;
    }
    return {260, static_cast<int>(height)};
}

void DeviceView::frameChanged(const Frame& /*previous*/) {
    if (frame().snapshot && sizeHint().height() != height()) updateGeometry();
}

void DeviceView::draw(QPainter& painter, QSizeF size, Medium medium) {
    if (!frame().snapshot) return drawMessage(painter, {{}, size}, "Timing appears once a run has started.");
    const Snapshot& run = *frame().snapshot;
    const QRectF area(0, 0, size.width(), sizeHint().height());
    drawShares(painter, legendRow(area.size()), run.devices, run.spec.sync.has_value());
    run.devices.size() == 1 ? drawOne(painter, area, medium) : drawSeveral(painter, area, medium);
}

void DeviceView::drawOne(QPainter& painter, const QRectF& area, Medium medium) const {
    const Snapshot& run = *frame().snapshot;
    const DeviceUsage& usage = run.devices.front();
    QRectF row(0, 0, area.width(), smallRowHeight());
    writeRow(
        painter, row, toQString(run.spec.devices + "  " + usage.info.title()),
        compact(run.evaluationsPerSecond()) + ' ' + toQString(frame().scene->evaluated()).toLower() + "/s",
        theme().text);
    const QRectF lane(0, row.bottom() + kSpacing, area.width(), laneHeight(usage.streams));
    const double span = secondsToShow(usage);
    drawLanes(painter, lane, usage, span);
    row.moveTop(lane.bottom() + kSpacing);
    writeRow(painter, row, describeSpan(span), describeMemory(usage), theme().muted);
    if (medium == Medium::screen && pointer() && !usage.secondsByName.empty())
        drawReadOut(painter, area, *pointer(), longestActivities(usage, 4));
}

void DeviceView::drawSeveral(QPainter& painter, const QRectF& area, Medium medium) const {
    const Snapshot& run = *frame().snapshot;
    double span = 0;
    for (const DeviceUsage& usage : devicesOnShow(run)) {
        if (const double own = secondsToShow(usage); own > 0 && (span == 0 || own < span)) span = own;
    }
    QRectF row(0, 0, area.width(), smallRowHeight());
    writeRow(painter, row, toQString(hardwareOf(run.devices)), {}, theme().text);

    const QStringList names = workerNames(run.devices);
    const double nameWidth = QFontMetricsF(theme().smallFont()).horizontalAdvance("cuda:0 #2") + 20;
    const DeviceUsage* pointedAt = nullptr;
    for (int worker = 0; const DeviceUsage& usage : devicesOnShow(run)) {
        row = {0, row.bottom() + kSpacing, area.width(), rowHeight(usage)};
        const bool leads = !usage.share.empty();
        if (leads)
            drawPointMark(painter, {4, row.center().y()}, 3.5,
                          {{}, deviceColour(worker), LegendEntry::Mark::dot});
        writeRow(painter, {12, row.top(), nameWidth, row.height()},
                 leads ? names[worker++] : toQString(usage.info.id()), {}, theme().text);
        drawLanes(painter, row.adjusted(nameWidth, 0, 0, 0), usage, span);
        if (medium == Medium::screen && pointer() && row.contains(*pointer())) pointedAt = &usage;
    }
    const auto hidden = static_cast<std::int64_t>(run.devices.size() - devicesOnShow(run).size());
    writeRow(painter, {0, row.bottom() + kSpacing, area.width(), smallRowHeight()}, describeSpan(span),
             hidden > 0
                 ? "and " + grouped(hidden) + " more devices"
                 : (names.isEmpty() ? "" : "Split " + toQString(run.spec.split).replace(',', " : ").left(40)),
             theme().muted);
    if (pointedAt == nullptr) return;
    const DeviceInfo& info = pointedAt->info;
    const QString place = toQString(info.title() + (info.host.empty() ? "" : " on " + info.host));
    const QString share = pointedAt->share.empty() ? QString() : toQString(pointedAt->share) + " · ";
    drawReadOut(painter, area, *pointer(),
                QStringList{place, share + describeMemory(*pointedAt)} + longestActivities(*pointedAt, 2));
}

}  // namespace heuriscope::ui
