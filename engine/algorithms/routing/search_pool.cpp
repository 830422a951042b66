#include "engine/algorithms/routing/search_pool.hpp"

#include <algorithm>

#include "engine/algorithms/routing/pool_work.hpp"
#include "engine/device/launch.hpp"

namespace heuriscope {
namespace {

PoolView allocatePool(Device& device, const CostModel& model, const SearchPool::Plan& plan) {
    constexpr std::size_t kCacheLine = 128;
    constexpr int kLogEntries = 1 << 20;
    const auto searches = static_cast<std::size_t>(plan.searches);
    const std::size_t used = routeBytes(model.shape, model.size) + sizeof(RouteState) + plan.extraBytes;
    PoolView view;
    view.model = model;
    view.searches = plan.searches;
    view.logRows = std::clamp(kLogEntries / plan.searches, 16, 2048);
    view.target = plan.target.value_or(-1);
    view.workspaceBytes = (used + kCacheLine - 1) / kCacheLine * kCacheLine;
    view.workspaces = device.allocate<std::byte>(searches * view.workspaceBytes);
    view.records = device.allocate<SearchRecord>(searches);
    view.bestTours = device.allocate<City>(searches * model.size);
    view.log = device.allocate<LogEntry>(searches * view.logRows);
    return view;
}

}  // namespace

SearchPool::SearchPool(Device& device, const CostModel& model, const Plan& plan)
    : device_(device),
      view_(allocatePool(device, model, plan)),
      stats_(device.allocate<IterationStats>(view_.logRows)),
      overall_(device.allocate<SearchRecord>(1)),
      tours_(device.allocate<City>(2 * static_cast<std::size_t>(model.size))) {}

void SearchPool::start(const std::vector<Tour>& tours) {
    std::vector<City> joined;
    for (const Tour& tour : tours) joined.insert(joined.end(), tour.begin(), tour.end());
    launch(device_,
           StartRoutes{view_, device_.upload("upload routes", joined), static_cast<int>(tours.size())});
}

Slice SearchPool::collect(int iterations) {
    launch(device_, Summarise{view_, {iterationsDone_, iterations, 0}, stats_, overall_, tours_});
    const SearchRecord overall = device_.download("copy status", overall_, 1).front();
    const auto counted = std::min<std::int64_t>(iterations, overall.stoppedAt - iterationsDone_);
    const int size = view_.model.size;
    const std::vector<City> tours =
        device_.download("copy tours", tours_, 2 * static_cast<std::size_t>(size));
    iterationsDone_ += counted;
    return {device_.download("copy curve", stats_, counted), overall.bestCost,
            Tour(tours.begin(), tours.begin() + size), Tour(tours.begin() + size, tours.end()),
            overall.stoppedAt != kStillRunning};
}

}  // namespace heuriscope
