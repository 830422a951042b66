// A SearchPool is saved as tours alone. Sums and costs are worked out again, so that no layout in memory
// becomes part of the file format.
#include <algorithm>

#include "engine/device/cpu_device.hpp"
#include "engine/routing/moves/host_route.hpp"
#include "engine/routing/moves/saved_tours.hpp"
#include "engine/routing/pool/search_pool.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

Segment whereTheyDiffer(const Tour& one, const Tour& other) {
    Segment differing = RouteState::nothing();
    for (int at = 0; at < std::ssize(one); ++at) {
        if (one[at] != other[at]) differing = {std::min(differing.first, at), at};
    }
    return differing;
}

}  // namespace

std::size_t SearchPool::checkpointBytes() const {
    return 4 * sizeof(City) * view_.searches * view_.model.size;
}

void SearchPool::save(StateArchive& archive) const {
    const int size = view_.model.size;
    const auto ofEach = [&](const City* first) {
        return device_.downloadEvery("copy routes", first, view_.workspaceBytes, view_.searches, size);
    };
    archive.put("working routes", ofEach(routeCities(view_.workspaces)));
    archive.put("kept routes", ofEach(keptCities(view_.workspaces, size)));
    archive.put("best routes", joinedBestRoutes());
    const std::vector<SearchRecord> all = records();
    archive.put("best at", all, &SearchRecord::bestAt);
    archive.put("stopped at", all, &SearchRecord::stoppedAt);
}

void SearchPool::restore(const RoutingProblem& problem, const StateArchive& archive, std::int64_t iterations,
                         const std::function<void(int, std::byte*)>& fillExtras) {
    const int size = view_.model.size;
    const std::vector<Tour> working = savedTours(archive, "working routes", size, view_.searches);
    const std::vector<Tour> kept = savedTours(archive, "kept routes", size, view_.searches);
    const std::vector<Tour> best = savedTours(archive, "best routes", size, view_.searches);
    std::vector<SearchRecord> all(view_.searches);
    archive.fill("best at", all, &SearchRecord::bestAt);
    archive.fill("stopped at", all, &SearchRecord::stoppedAt);
    for (const SearchRecord& record : all) {
        if (record.stoppedAt != kStillRunning && (record.stoppedAt < 0 || record.stoppedAt > iterations))
            throw Damaged("stopped at");
    }

    std::vector<std::byte> workspaces(view_.searches * view_.workspaceBytes);
    parallelFor(usableCores(), view_.searches, [&](int search) {
        std::byte* const workspace = &workspaces[search * view_.workspaceBytes];
        const HostRoute route(problem, working[search], view_.model.shape);
        std::ranges::copy(route.bytes(), workspace);
        std::ranges::copy(kept[search], keptCities(workspace, size));
        *view_.state(workspace) = {route.cost(), HostRoute(problem, kept[search]).cost(),
                                   whereTheyDiffer(working[search], kept[search])};
        all[search].bestCost = HostRoute(problem, best[search]).cost();
        fillExtras(search, view_.extras(workspace));
    });
    device_.overwrite("upload routes", view_.workspaces, workspaces);
    device_.overwrite("upload routes", view_.bestTours, joined(best));
    device_.overwrite("upload status", view_.records, all);
    iterationsDone_ = iterations;
}

}  // namespace heuriscope
