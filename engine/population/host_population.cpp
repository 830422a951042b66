#include "engine/population/host_population.hpp"

#include <algorithm>
#include <numeric>

#include "engine/population/islands/evolution.hpp"

namespace heuriscope {

HostPopulation HostPopulation::resized(int newSize) const {
    const std::size_t islands = costs.size() / size;
    const std::size_t rowBytes = rows.size() / costs.size();
    const std::size_t count = islands * newSize;
    HostPopulation herd{newSize, std::vector<std::byte>(count * rowBytes), std::vector<Cost>(count),
                        std::vector<Tag>(count)};
    for (std::size_t island = 0; island < islands; ++island) {
        std::vector<std::size_t> staying(size);
        std::iota(staying.begin(), staying.end(), island * size);
        std::ranges::stable_sort(staying, {}, [this](std::size_t at) { return costs[at]; });
        staying.resize(std::min(size, newSize));
        std::ranges::sort(staying);
        for (std::size_t to = island * newSize; const std::size_t from : staying) {
            std::copy_n(&rows[from * rowBytes], rowBytes, &herd.rows[to * rowBytes]);
            herd.costs[to] = costs[from];
            herd.tags[to++] = tags[from];
        }
    }
    return herd;
}

void HostPopulation::save(StateArchive& archive) const {
    std::vector<std::uint8_t> roles;
    std::vector<float> traits;
    for (const Tag& tag : tags) {
        roles.push_back(static_cast<std::uint8_t>(tag.role));
        traits.insert(traits.end(), {tag.traits[0], tag.traits[1]});
    }
    archive.putInt("population", size);
    archive.put("genes", rows);
    archive.put("costs", costs);
    archive.put("roles", roles);
    archive.put("traits", traits);
}

HostPopulation HostPopulation::restore(const StateArchive& archive, const Population& shape) {
    const auto size = static_cast<int>(archive.getInt("population", kSmallestPopulation, kLargestPopulation));
    const std::size_t count = static_cast<std::size_t>(shape.islands) * size;
    HostPopulation herd{size, archive.get<std::byte>("genes", count * shape.rowBytes),
                        archive.get<Cost>("costs", count)};
    const auto roles = archive.get<std::uint8_t>("roles", count);
    const auto traits = archive.get<float>("traits", 2 * count);
    for (std::size_t at = 0; at < count; ++at) {
        if (roles[at] >= kRoles) throw Damaged("roles");
        herd.tags.push_back({static_cast<Role>(roles[at]), {traits[2 * at], traits[2 * at + 1]}});
    }
    return herd;
}

}  // namespace heuriscope
