#include "engine/algorithms/lk/region.hpp"

namespace heuriscope::lk {

Region::Region(const RoutingProblem& problem, const HostModel& distance)
    : problem_(problem), distance_(distance), points_(problem.instance().points), scale_(problem.scale()) {}

void Region::gather(const TwoLevelList& tour, const CandidateSet& candidates, std::span<const City> core,
                    int size, RandomStream* random) {
    vertices_.resize(tour.size(), -1);
    for (const City city : cities_) vertices_[city] = -1;
    cities_.assign(core.begin(), core.end());
    grow(tour, candidates, std::min({size, tour.size(), kMostCities}));
    numberAlong(tour);
    if (problem_.hasAmendments()) fixLinks();

    const City freeEnd = problem_.freeEnd().value_or(-1);
    const bool hasFreeEnd = freeEnd >= 0 && vertices_[freeEnd] >= 0;
    // Some searches try to end the route at each of their cities.
    const bool movesEnd = hasFreeEnd && random != nullptr && random->below(4) == 0;
    const DistanceRule& rule = problem_.distance();
    roundsEuclidean_ = !hasFreeEnd && rule.norm == Norm::euclidean &&
                       (rule.rounding == Rounding::nearest || rule.rounding == Rounding::none);
    precision_ = candidates.precision;
    sites_.resize(cities_.size());
    std::ranges::transform(cities_, sites_.begin(), [&](City city) {
        return Site{roundsEuclidean_ ? points_[city] : Point{},
                    candidates.penalties.empty() ? 0 : candidates.penalties[city]};
    });
    // The lists are far apart in memory, and a loop that only reads them waits for many at once.
    width_ = candidates.width + (random != nullptr ? 1 : 0);
    candidates_.resize(cities_.size() * width_);
    auto out = candidates_.begin();
    for (Vertex from = 0; from < std::ssize(cities_); ++from) {
        for (const City other : candidates.of(cities_[from])) out++->vertex = other;
        if (random == nullptr) continue;
        out++->vertex =
            movesEnd && cities_[from] != freeEnd ? freeEnd : extraCandidate(from, candidates, *random);
    }
    out = candidates_.begin();
    for (Vertex from = 0; from < std::ssize(cities_); ++from) {
        for (const auto end = out + width_; out != end; ++out) {
            const Vertex to = out->vertex < 0 ? -1 : vertices_[out->vertex];
            *out = to < 0 ? Candidate{from, -kFixed / 2} : Candidate{to, cost(from, to)};
        }
    }
}

void Region::fixLinks() {
    for (Vertex vertex = 0, before = size() - 1; vertex < size(); before = vertex++) {
        if (problem_.amendment(cities_[vertex]).isLink())
            isFixedAfter_[before] = isFixedAfter_[vertex] = true;
    }
}

/// Where many edges are equally α-near, as among rows of cities, one in a hundred of a good tour's is a
/// spare.
City Region::extraCandidate(Vertex from, const CandidateSet& candidates, RandomStream& random) const {
    const Vertex before = (from > 0 ? from : size()) - 1;
    const Vertex after = from + 1 < size() ? from + 1 : 0;
    for (const auto& [to, isFixed] :
         {std::pair{before, isFixedAfter_[before]}, {after, isFixedAfter_[from]}}) {
        if (!isFixed && std::ranges::count(candidates.of(cities_[from]), cities_[to]) == 0)
            return cities_[to];
    }
    if (candidates.spares == 0) return -1;
    const float share = random.uniform();
    return candidates.withSpares(
        cities_[from])[candidates.width +
                       static_cast<int>(share * share * static_cast<float>(candidates.spares))];
}

/// Breadth first. The tour's edges count too, so that it leaves a cluster.
void Region::grow(const TwoLevelList& tour, const CandidateSet& candidates, int wanted) {
    const auto take = [this](City city) {
        if (city < 0 || vertices_[city] >= 0) return;
        vertices_[city] = 0;
        cities_.push_back(city);
    };
    for (const City city : cities_) vertices_[city] = 0;
    const int coreSize = size();
    for (int at = 0; at < coreSize || size() < wanted; ++at) {
        const City city = cities_[at];
        const City next = tour.next(city);
        const City previous = tour.previous(city);
        take(std::min(next, previous));
        take(std::max(next, previous));
        for (const City other : candidates.of(city)) take(other);
    }
}

/// Where the list starts and which way it runs depend on its history, which a checkpoint does not keep. So
/// the numbers start at the first city, and go towards the lower of its neighbours.
void Region::numberAlong(const TwoLevelList& tour) {
    const int origin = tour.position(cities_.front());
    const int direction = tour.next(cities_.front()) < tour.previous(cities_.front()) ? 1 : -1;
    std::vector<std::int64_t> placed;
    placed.reserve(cities_.size());
    for (const City city : cities_) {
        const int offset = direction * (tour.position(city) - origin);
        placed.push_back(std::int64_t{offset < 0 ? offset + tour.size() : offset} << 32 | city);
    }
    std::ranges::sort(placed);
    isFixedAfter_.resize(size());
    for (Vertex vertex = 0; vertex < size(); ++vertex) {
        cities_[vertex] = static_cast<City>(placed[vertex]);
        vertices_[cities_[vertex]] = vertex;
        isFixedAfter_[vertex] =
            (vertex + 1 < size() ? placed[vertex + 1] >> 32 : tour.size()) != (placed[vertex] >> 32) + 1;
    }
}

}  // namespace heuriscope::lk
