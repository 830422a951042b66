// A device's latest launches, copies, exchanges and waits, as bars along a time axis.
#pragma once

#include <QPainter>

#include "engine/run/state/device_usage.hpp"

namespace heuriscope::ui {

QColor activityColour(Activity::Kind kind);

/// How far back its lanes can be filled and still be read. 0 before its first launch.
double secondsToShow(const DeviceUsage& usage);

/// A lane for each stream, ending with the latest activity.
void drawLanes(QPainter& painter, const QRectF& area, const DeviceUsage& usage, double seconds);

}  // namespace heuriscope::ui
