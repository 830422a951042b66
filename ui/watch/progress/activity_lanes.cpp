#include "ui/watch/progress/activity_lanes.hpp"

#include <algorithm>

#include "ui/plots/axis.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

Clock::time_point endOf(const Activity& activity) {
    return activity.start + asDuration(activity.seconds);
}

Clock::time_point latestEnd(const DeviceUsage& usage) {
    return endOf(std::ranges::max(usage.recent, {}, endOf));
}

}  // namespace

QColor activityColour(Activity::Kind kind) {
    switch (kind) {
        case Activity::Kind::kernel: return theme().accent;
        case Activity::Kind::copy: return theme().contrast;
        case Activity::Kind::exchange: return theme().good;
        case Activity::Kind::waiting: break;
    }
    return theme().muted;
}

double secondsToShow(const DeviceUsage& usage) {
    constexpr double kLongest = 0.1;
    if (usage.recent.empty()) return 0;
    // With several streams, few enough launches for their names to fit.
    const auto all = static_cast<int>(usage.recent.size());
    const int shown = usage.streams > 1 ? std::min(all, 12 * usage.streams) : all;
    return std::clamp(secondsBetween(usage.recent[all - shown].start, latestEnd(usage)), 1e-6, kLongest);
}

void drawLanes(QPainter& painter, const QRectF& area, const DeviceUsage& usage, double seconds) {
    const double pitch = area.height() / usage.streams;
    const auto laneOf = [&](int stream) {
        return QRectF(area.left(), area.top() + stream * pitch, area.width(),
                      pitch - (usage.streams > 1 ? 1 : 0));
    };
    for (int stream = 0; stream < usage.streams; ++stream) painter.fillRect(laneOf(stream), theme().border);
    if (usage.recent.empty()) return;
    const auto end = latestEnd(usage);
    const Range span{-seconds, 0};
    const QFontMetricsF metrics(painter.font());
    painter.setPen(theme().onAccent);
    for (const Activity& activity : usage.recent) {
        const double start = secondsBetween(end, activity.start);
        if (start + activity.seconds < span.low) continue;
        // Even the shortest copy gets a pixel, so that it can be seen at all.
        const QRectF lane = laneOf(activity.stream);
        const double left = std::clamp(span.shareOf(start) * lane.width(), 0.0, lane.width() - 1);
        const double right = std::max(span.shareOf(start + activity.seconds) * lane.width() - 1, left + 1);
        const QRectF bar(lane.left() + std::floor(left), lane.top(), std::round(right - left), lane.height());
        painter.fillRect(bar, activityColour(activity.kind));
        const QString name = toQString(activity.name);
        if (metrics.horizontalAdvance(name) + 4 < bar.width() && metrics.ascent() <= bar.height())
            painter.drawText(bar, Qt::AlignCenter | Qt::TextDontClip, name);
    }
}

}  // namespace heuriscope::ui
