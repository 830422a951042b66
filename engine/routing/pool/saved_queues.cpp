#include "engine/routing/pool/saved_queues.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/routing/pool/descent.hpp"

namespace heuriscope {

void saveQueues(Device& device, const PoolView& pool, StateArchive& archive) {
    const int ringSize = DescentMemory::ringSize(pool.model.size);
    auto* const first = reinterpret_cast<DescentMemory*>(pool.extras(pool.workspace(0)));
    const auto headers = device.downloadEvery("copy queues", first, pool.workspaceBytes, pool.searches);
    const auto rings =
        device.downloadEvery("copy queues", first->ring(), pool.workspaceBytes, pool.searches, ringSize);
    std::vector<City> waiting;
    for (std::size_t search = 0; search < headers.size(); ++search) {
        for (int place = 0; place < headers[search].waiting; ++place)
            waiting.push_back(rings[search * ringSize + (headers[search].head + place) % ringSize]);
    }
    archive.put("queue lengths", headers, &DescentMemory::waiting);
    archive.put("queued cities", waiting);
}

std::function<void(int, std::byte*)> savedQueues(const StateArchive& archive, const PoolView& pool) {
    const int size = pool.model.size;
    std::vector<std::size_t> ends{0};
    for (const int length : archive.get<int>("queue lengths", pool.searches)) {
        if (length < 0 || length > size) throw Damaged("queue lengths");
        ends.push_back(ends.back() + length);
    }
    return [cities = archive.get<City>("queued cities", ends.back()), ends, size](int search,
                                                                                  std::byte* memory) {
        auto& descent = *reinterpret_cast<DescentMemory*>(memory);
        for (std::size_t at = ends[search]; at < ends[search + 1]; ++at) {
            const City city = cities[at];
            if (city < 0 || city >= size || std::exchange(descent.flags(size)[city], true))
                throw Damaged("queued cities");
            descent.ring()[descent.waiting++] = city;
        }
    };
}

void queueAll(std::byte* memory, int size) {
    auto& descent = *reinterpret_cast<DescentMemory*>(memory);
    std::iota(descent.ring(), descent.ring() + size, kDepot);
    std::fill_n(descent.flags(size), size, true);
    descent.waiting = size;
}

}  // namespace heuriscope
