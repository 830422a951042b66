#pragma once

#include <QWidget>
#include <optional>

#include "engine/device/device_info.hpp"

namespace heuriscope::ui {

/// The parts of a RunSpec that say where it runs.
struct DeviceChoice {
    std::string devices;
    std::string split;
    std::optional<std::int64_t> sync;
};

/// Asks how many workers to put on each of one computer's devices, starting from `present`. None if
/// cancelled.
std::optional<DeviceChoice> askForSeveralDevices(QWidget* parent, const std::vector<DeviceInfo>& available,
                                                 const DeviceChoice& present);

}  // namespace heuriscope::ui
