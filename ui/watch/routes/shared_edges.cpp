#include "ui/watch/routes/shared_edges.hpp"

#include <algorithm>

#include "engine/population/route_keys.hpp"

namespace heuriscope::ui {

std::vector<SharedEdge> sharedEdges(const PopulationSample& sample, int edges, City depot) {
    std::vector<std::pair<City, City>> all;
    for (std::size_t member = 0; member < sample.members.size(); ++member) {
        Tour tour = decodeKeys(sample.genesOf(member));
        std::ranges::rotate(tour, std::ranges::find(tour, depot));
        for (int edge = 0; edge < edges; ++edge)
            all.emplace_back(std::minmax(tour[edge], tour[(edge + 1) % tour.size()]));
    }
    std::sort(all.begin(), all.end());
    std::vector<SharedEdge> distinct;
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (at == 0 || all[at] != all[at - 1]) distinct.push_back({all[at].first, all[at].second});
        distinct.back().share += 1 / static_cast<double>(sample.members.size());
    }
    std::ranges::stable_sort(distinct, std::greater<>(), &SharedEdge::share);
    return distinct;
}

}  // namespace heuriscope::ui
