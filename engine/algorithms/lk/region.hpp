#pragma once

#include "engine/device/random.hpp"
#include "engine/routing/moves/host_model.hpp"
#include "engine/routing/tours/two_level_list.hpp"

namespace heuriscope::lk {

/// The edges that a move may add, and the costs c(i, j) = precision · d(i, j) + π(i) + π(j) that it goes by.
struct CandidateSet {
    int width = 0;
    int spares = 0;               ///< The next likeliest after those.
    std::vector<City> cities;     ///< `width + spares` for each city, likeliest first, padded with -1.
    std::vector<Cost> penalties;  ///< π, or empty for none.
    Cost precision = 1;

    [[nodiscard]] std::span<const City> withSpares(City city) const {
        return std::span(cities).subspan(static_cast<std::size_t>(city) * (width + spares), width + spares);
    }
    [[nodiscard]] std::span<const City> of(City city) const { return withSpares(city).first(width); }
};

/// A city's number within a region.
using Vertex = City;

/// Some cities that lie together, as a small problem of their own. Its vertices are numbered in the tour's
/// order, and each path outside it is one fixed edge, so a move that is feasible here is feasible on the
/// tour. So are the two edges of a link.
class Region {
public:
    struct Candidate {
        Vertex vertex = 0;
        Cost cost = 0;
    };

    /// What a fixed edge counts for, so that no move gains by removing it.
    static constexpr Cost kFixed = -kInfiniteCost / 2;

    /// So that a position fits 15 bits, whatever a core's candidates add.
    static constexpr int kMostCities = 30'000;

    /// Both must outlive it.
    Region(const RoutingProblem& problem, const HostModel& distance);

    /// Becomes `core` and the cities that the fewest candidate edges lead to from it, about `size` in all.
    /// With `random`, each has one more candidate: an edge of the tour that is none, or else a spare.
    void gather(const TwoLevelList& tour, const CandidateSet& candidates, std::span<const City> core,
                int size, RandomStream* random = nullptr);

    [[nodiscard]] int size() const { return static_cast<int>(cities_.size()); }
    [[nodiscard]] City city(Vertex vertex) const { return cities_[vertex]; }
    [[nodiscard]] Vertex vertex(City city) const { return vertices_[city]; }
    /// Those outside the region are replaced by the vertex itself, at a cost that no gain can pay.
    [[nodiscard]] std::span<const Candidate> candidates(Vertex vertex) const {
        return std::span(candidates_).subspan(static_cast<std::size_t>(vertex) * width_, width_);
    }
    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] Cost cost(Vertex one, Vertex other) const {
        const Site& from = sites_[one];
        const Site& to = sites_[other];
        const Cost distance = roundsEuclidean_ ? roundedEuclidean(from.point, to.point)
                                               : distance_(cities_[one], cities_[other]);
        return precision_ * distance + from.penalty + to.penalty;
    }
    [[nodiscard]] Cost precision() const { return precision_; }
    /// Of the tour's edge from a vertex to the next by number.
    [[nodiscard]] Cost costAfter(Vertex vertex) const {
        return isFixedAfter_[vertex] ? kFixed : cost(vertex, vertex + 1 < size() ? vertex + 1 : 0);
    }

private:
    struct Site {
        Point point;
        Cost penalty = 0;
    };

    /// The commonest rule is worth having inline, on points that are in the cache.
    [[nodiscard]] Cost roundedEuclidean(const Point& from, const Point& to) const {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is TSPLIB's own formula, and never negative.
        return static_cast<Cost>(unroundedDistance(Norm::euclidean, from, to) * scale_ + 0.5);
    }
    void grow(const TwoLevelList& tour, const CandidateSet& candidates, int wanted);
    void numberAlong(const TwoLevelList& tour);
    [[nodiscard]] City extraCandidate(Vertex from, const CandidateSet& candidates,
                                      RandomStream& random) const;
    void fixLinks();

    const RoutingProblem& problem_;
    const HostModel& distance_;
    const std::vector<Point>& points_;
    bool roundsEuclidean_ = false;  ///< For all of the present region's edges that are not fixed.
    double scale_;
    Cost precision_ = 1;
    std::vector<City> cities_;
    std::vector<Vertex> vertices_;  ///< For every city; -1 outside.
    std::vector<Site> sites_;
    std::vector<bool> isFixedAfter_;
    int width_ = 0;
    std::vector<Candidate> candidates_;
};

}  // namespace heuriscope::lk
