#include "engine/routing/pool/search_pool.hpp"

#include <algorithm>

#include "engine/device/launch.hpp"
#include "engine/routing/moves/host_route.hpp"
#include "engine/routing/moves/saved_tours.hpp"
#include "engine/routing/pool/pool_work.hpp"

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
    // A search has read its own route before it saves it as its best, so the two can share a place.
    City* const place = tours.size() == 1 ? tours_ : view_.bestTours;
    device_.overwrite("upload routes", place, joined(tours));
    launch(device_, StartRoutes{view_, place, static_cast<int>(tours.size())});
}

void SearchPool::reload(const std::vector<Tour>& tours, std::int64_t iterations) {
    start(tours);
    std::vector<SearchRecord> dated = records();
    for (SearchRecord& record : dated) record = {record.bestCost, iterations};
    device_.overwrite("upload status", view_.records, dated);
}

void SearchPool::replaceWorst(const RoutingProblem& problem, const Tour& tour,
                              const std::function<void(std::byte*)>& fillExtras) {
    const std::vector<SearchRecord> all = records();
    const auto states = device_.downloadEvery("copy status", view_.state(view_.workspaces),
                                              view_.workspaceBytes, view_.searches);
    const auto rank = [&](int search) {
        return std::pair(all[search].stoppedAt == kStillRunning, states[search].lowerCost());
    };
    int worst = 0;
    for (int search = 1; search < view_.searches; ++search) {
        if (rank(search) > rank(worst)) worst = search;
    }
    if (all[worst].stoppedAt != kStillRunning) return;

    const HostRoute route(problem, tour, view_.model.shape);
    std::vector<std::byte> workspace = route.bytes();
    workspace.resize(view_.workspaceBytes);
    *view_.state(workspace.data()) = {route.cost(), route.cost()};
    fillExtras(view_.extras(workspace.data()));
    device_.overwrite("upload routes", view_.workspace(worst), workspace);
    if (route.cost() >= all[worst].bestCost) return;
    device_.overwrite("upload routes", view_.bestTour(worst), tour);
    device_.overwrite("upload status", view_.records + worst, {SearchRecord{route.cost(), iterationsDone_}});
}

std::vector<SearchRecord> SearchPool::records() const {
    return device_.download("copy status", view_.records, view_.searches);
}

std::vector<Cost> SearchPool::bestCosts() const {
    std::vector<Cost> costs;
    for (const SearchRecord& record : records()) costs.push_back(record.bestCost);
    return costs;
}

std::vector<Tour> SearchPool::bestRoutes() const {
    return separated(joinedBestRoutes(), view_.model.size);
}

std::vector<City> SearchPool::joinedBestRoutes() const {
    return device_.download("copy routes", view_.bestTours,
                            static_cast<std::size_t>(view_.searches) * view_.model.size);
}

int SearchPool::firstRunning() const {
    const std::vector<SearchRecord> all = records();
    const auto running = std::ranges::find(all, kStillRunning, &SearchRecord::stoppedAt);
    return std::min(static_cast<int>(running - all.begin()), view_.searches - 1);
}

Slice SearchPool::collect(int iterations) {
    launch(device_, Summarise{view_, {iterationsDone_, iterations, 0}, stats_, overall_, tours_});
    const SearchRecord overall = device_.download("copy status", overall_, 1).front();
    const auto counted = std::min<std::int64_t>(iterations, overall.stoppedAt - iterationsDone_);
    const int size = view_.model.size;
    const std::vector<City> tours =
        device_.download("copy tours", tours_, 2 * static_cast<std::size_t>(size));
    iterationsDone_ += counted;
    return {device_.download("copy curve", stats_, counted),
            overall.bestCost,
            {Tour(tours.begin(), tours.begin() + size)},
            Tour(tours.begin() + size, tours.end()),
            overall.stoppedAt != kStillRunning};
}

}  // namespace heuriscope
