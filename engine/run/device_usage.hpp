#pragma once

#include <deque>
#include <map>

#include "engine/device/device.hpp"

namespace heuriscope {

/// How a device has spent the search's time. With several streams, times are their means.
struct DeviceUsage {
    DeviceInfo info;
    int streams = 1;
    std::size_t bytesAllocated = 0;
    double kernelSeconds = 0;
    double copySeconds = 0;
    double idleSeconds = 0;  ///< Waiting for the host or for the pace. Pauses do not count.
    std::map<std::string_view, double> secondsByName = {};
    std::deque<Activity> recent = {};

    /// Counts a slice that took `seconds`.
    void add(const std::vector<Activity>& activities, double seconds);
};

}  // namespace heuriscope
