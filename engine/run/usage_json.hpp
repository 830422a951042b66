// Devices and their times as JSON. Reading throws Json::exception and Damaged.
#pragma once

#include "engine/run/device_usage.hpp"
#include "engine/run/spec_json.hpp"

namespace heuriscope {

Json toJson(const DeviceInfo& info);
DeviceInfo deviceFromJson(const Json& json);

/// Clocks differ between processes, so activities' starts are counted from `origin`.
Json toJson(const DeviceReport& report, Clock::time_point origin);
DeviceReport reportFromJson(const Json& json, Clock::time_point origin);

Json toJson(const DeviceUsage& usage);
DeviceUsage usageFromJson(const Json& json);

}  // namespace heuriscope
