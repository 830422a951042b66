#include "engine/run/device_usage.hpp"

#include <algorithm>

namespace heuriscope {

void DeviceUsage::add(const std::vector<Activity>& activities, double seconds) {
    constexpr std::size_t kRecentActivities = 64;
    for (const Activity& activity : activities) {
        const double share = activity.seconds / streams;
        (activity.kind == Activity::Kind::kernel ? kernelSeconds : copySeconds) += share;
        secondsByName[activity.name] += share;
        seconds -= share;
        recent.push_back(activity);
        if (recent.size() > kRecentActivities) recent.pop_front();
    }
    idleSeconds += std::max(seconds, 0.0);
}

}  // namespace heuriscope
