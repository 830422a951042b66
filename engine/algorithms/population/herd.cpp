#include "engine/algorithms/population/herd.hpp"

#include <algorithm>
#include <numeric>

#include "engine/algorithms/population/evolution.hpp"

namespace heuriscope {

Herd Herd::resized(int newSize) const {
    const std::size_t islands = costs.size() / size;
    const std::size_t rowBytes = rows.size() / costs.size();
    const std::size_t count = islands * newSize;
    Herd herd{newSize, std::vector<std::byte>(count * rowBytes), std::vector<Cost>(count),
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

void Herd::save(Parcel& parcel) const {
    std::vector<std::uint8_t> roles;
    std::vector<float> traits;
    for (const Tag& tag : tags) {
        roles.push_back(static_cast<std::uint8_t>(tag.role));
        traits.insert(traits.end(), {tag.traits[0], tag.traits[1]});
    }
    parcel.putWhole("population", size);
    parcel.put("genes", rows);
    parcel.put("costs", costs);
    parcel.put("roles", roles);
    parcel.put("traits", traits);
}

Herd Herd::restore(const Parcel& parcel, const Population& shape) {
    const auto size = static_cast<int>(parcel.whole("population", kSmallestPopulation, kLargestPopulation));
    const std::size_t count = static_cast<std::size_t>(shape.islands) * size;
    Herd herd{size, parcel.get<std::byte>("genes", count * shape.rowBytes), parcel.get<Cost>("costs", count)};
    const auto roles = parcel.get<std::uint8_t>("roles", count);
    const auto traits = parcel.get<float>("traits", 2 * count);
    for (std::size_t at = 0; at < count; ++at) {
        if (roles[at] >= kRoles) throw Damaged("roles");
        herd.tags.push_back({static_cast<Role>(roles[at]), {traits[2 * at], traits[2 * at + 1]}});
    }
    return herd;
}

}  // namespace heuriscope
