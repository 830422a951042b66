// Devices and their times as JSON. Reading throws InputError.
#pragma once

#include "engine/run/state/device_usage.hpp"
#include "engine/run/state/spec_json.hpp"

namespace heuriscope {

Json toJson(const DeviceInfo& info);
DeviceInfo deviceFromJson(const JsonField& json);

/// Clocks differ between processes, so activities' starts are counted from `origin`.
Json toJson(const DeviceReport& report, Clock::time_point origin);
DeviceReport reportFromJson(const JsonField& json, Clock::time_point origin);

Json toJson(const DeviceUsage& usage);
/// Throws Damaged.
DeviceUsage usageFromJson(const JsonField& json);

}  // namespace heuriscope
