#include "engine/routing/crossover/edge_frequencies.hpp"

#include <algorithm>
#include <cmath>

namespace heuriscope {

EdgeFrequencies::EdgeFrequencies(int cities, int tours) : entries_(cities), entropies_(tours + 1) {
    for (int holders = 1; holders <= tours; ++holders) {
        const double share = static_cast<double>(holders) / tours;
        entropies_[holders] = -share * std::log(share);
    }
}

void EdgeFrequencies::count(const Exchange& exchange) {
    for (const Edge& edge : exchange.removed) add(edge, -1);
    for (const Edge& edge : exchange.added) add(edge, 1);
}

double EdgeFrequencies::entropyLost(const Exchange& exchange) const {
    double lost = 0;
    const auto shift = [&](const Edge& edge, int by) {
        const int holders = toursWith(edge);
        lost += entropies_[holders] - entropies_[holders + by];
    };
    for (const Edge& edge : exchange.removed) shift(edge, -1);
    for (const Edge& edge : exchange.added) shift(edge, 1);
    return lost;
}

void EdgeFrequencies::add(Edge edge, int tours) {
    const auto [low, high] = std::minmax(edge.one, edge.other);
    std::vector<Entry>& entries = entries_[low];
    const auto found = std::ranges::find(entries, high, &Entry::other);
    if (found == entries.end()) return entries.push_back({high, tours});
    found->tours += tours;
    if (found->tours == 0) entries.erase(found);
}

int EdgeFrequencies::toursWith(Edge edge) const {
    const auto [low, high] = std::minmax(edge.one, edge.other);
    const auto found = std::ranges::find(entries_[low], high, &Entry::other);
    return found == entries_[low].end() ? 0 : found->tours;
}

}  // namespace heuriscope
