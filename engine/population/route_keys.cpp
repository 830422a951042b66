#include "engine/population/route_keys.hpp"

#include <algorithm>
#include <numeric>

namespace heuriscope {

void sortKeys(std::vector<SortKey>& keys, std::vector<SortKey>& spare) {
    constexpr int kLongestInsertion = 24;
    const std::size_t size = keys.size();
    const auto valueOf = [](SortKey key) { return realOfCost(static_cast<Cost>(key & ~kIndexBits)); };
    // The floor keeps the ratio finite when every key is 0.
    const double bucketsPerUnit =
        static_cast<double>(size) / std::max(valueOf(std::ranges::max(keys)), 1e-200);
    const auto bucketOf = [&](SortKey key) { return static_cast<int>(valueOf(key) * bucketsPerUnit); };

    thread_local std::vector<int> ends;
    ends.assign(size + 2, 0);
    for (const SortKey key : keys) ++ends[bucketOf(key) + 1];
    const bool crowded = std::ranges::max(ends) > kLongestInsertion;
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    spare.resize(size);
    for (const SortKey key : keys) spare[ends[bucketOf(key)]++] = key;
    keys.swap(spare);

    for (int bucket = 0, first = 0; crowded && first < std::ssize(keys); first = ends[bucket++]) {
        if (ends[bucket] - first > kLongestInsertion)
            std::sort(keys.begin() + first, keys.begin() + ends[bucket]);
    }
    for (std::size_t at = 1; at < size; ++at) {
        const SortKey key = keys[at];
        std::size_t place = at;
        for (; place > 0 && key < keys[place - 1]; --place) keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

Tour decodeKeys(std::span<const double> keys) {
    std::vector<SortKey> sorted;
    for (const double key : keys) sorted.push_back(sortKeyOf(key, static_cast<int>(sorted.size())));
    std::vector<SortKey> spare;
    sortKeys(sorted, spare);
    Tour tour{kDepot};
    std::ranges::transform(sorted, std::back_inserter(tour), [](SortKey key) { return cityOf(key); });
    return tour;
}

std::vector<double> keysOf(const Tour& tour) {
    std::vector<double> keys(tour.size() - 1);
    for (std::size_t at = 1; at < tour.size(); ++at)
        keys[tour[at] - 1] = static_cast<double>(at) / static_cast<double>(tour.size());
    return keys;
}

}  // namespace heuriscope
