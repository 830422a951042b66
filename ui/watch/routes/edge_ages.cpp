#include "ui/watch/routes/edge_ages.hpp"

#include <algorithm>

namespace heuriscope::ui {

void EdgeAges::follow(const Tour& tour, Clock::time_point now) {
    const auto since = [&](City from, City to) {
        if (leaving_.size() != tour.size()) return Clock::time_point{};
        if (leaving_[from].to == to) return leaving_[from].since;
        return leaving_[to].to == from ? leaving_[to].since : now;
    };
    std::vector<Edge> edges(tour.size());
    for (std::size_t at = 0; at < tour.size(); ++at) {
        const City to = tour[(at + 1) % tour.size()];
        edges[tour[at]] = {to, since(tour[at], to)};
        newest_ = std::max(newest_, edges[tour[at]].since);
    }
    leaving_ = std::move(edges);
}

double EdgeAges::freshness(City from, Clock::time_point now) const {
    return std::max(0.0, 1 - secondsBetween(leaving_[from].since, now) / kFlashSeconds);
}

}  // namespace heuriscope::ui
