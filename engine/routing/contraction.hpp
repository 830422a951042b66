// Many stops at one address fill each other's neighbour lists, so that no move would ever leave it. A search
// therefore works on the addresses, and counts the stops at each.
#pragma once

#include <functional>

#include "engine/routing/probes/move_report.hpp"

namespace heuriscope {

/// Its moves by the positions that they have once each city takes up `stopsAt` it. The routes stay as they
/// are.
Trace withMovesStretched(const Trace& trace, const std::function<int(City)>& stopsAt);

/// A problem whose cities each stand for a group of another problem's.
class Contraction {
public:
    /// Cities with equal coordinates, if enough share theirs. Routes then cost the same in both problems.
    static std::optional<Contraction> ofEqualPoints(const RoutingProblem& problem);
    /// The stretches of a nearest-neighbour tour between its long edges, if nearly all its edges are tiny.
    static std::optional<Contraction> ofClusters(const RoutingProblem& problem, const Tour& nearestNeighbour);

    [[nodiscard]] const RoutingProblem& problem() const { return problem_; }

    [[nodiscard]] City firstOf(City group) const { return groups_[group].front(); }
    [[nodiscard]] Tour expand(const Tour& tour) const;
    [[nodiscard]] Trace expand(const Trace& trace) const;
    /// Each group where the tour first comes to it.
    [[nodiscard]] Tour contract(const Tour& tour) const;

private:
    /// The first group starts with the depot.
    Contraction(const RoutingProblem& problem, std::vector<std::vector<City>> groups);

    std::vector<std::vector<City>> groups_;
    std::vector<City> groupOf_;
    RoutingProblem problem_;
};

}  // namespace heuriscope
