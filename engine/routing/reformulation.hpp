// A route with its own depot, an end or fixed edges, as a round trip from city 0, which every search knows.
//
//   another depot       The cities are renumbered.
//   a directed path     It is one city, entered at its first and left at its last.
//   any other path      Its two ends stay, and a link stands for all between them. The link's two edges add
//                       up to the path's length, and any other edge to it has a penalty.
//   an open route       The edge from its end to its depot is one more fixed edge, of no length.
//
// A round trip that holds all links costs what its route does. One that does not costs more than the route
// that it is repaired to.
#pragma once

#include <span>

#include "engine/problems/routing/fixed_paths.hpp"

namespace heuriscope {

class Reformulation {
public:
    /// How an open route under symmetric distances is closed.
    enum class Form {
        directed,   ///< The end and the depot are one city, so every order of the others is a route.
        symmetric,  ///< By a link, so that the round trip is a symmetric TSP. Only for `tsp-path`.
    };

    /// Throws InputError for fixed edges under a latency objective.
    Reformulation(const RoutingProblem& original, Form form);

    [[nodiscard]] const RoutingProblem& original() const { return original_; }
    [[nodiscard]] const FixedPaths& paths() const { return paths_; }
    /// Its cities are called nodes here, to tell them from the original's.
    [[nodiscard]] const RoutingProblem& problem() const { return problem_; }

    /// The original's cities that a node stands for, in order, with any dummy of FixedPaths.
    [[nodiscard]] std::span<const City> citiesOf(City node) const {
        return std::span(cities_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
    }
    /// A valid route, whatever the round trip makes of the links. An empty tour stays empty.
    [[nodiscard]] Tour expand(const Tour& tour) const;
    /// Of the route, repaired if need be. An empty tour stays empty.
    [[nodiscard]] Tour contract(const Tour& route) const;

private:
    RoutingProblem restate(Form form);
    City addNode(std::span<const City> cities);
    [[nodiscard]] double lengthOf(std::span<const City> path) const;
    [[nodiscard]] double legOf(City from, City to) const;

    RoutingProblem original_;
    FixedPaths paths_;
    std::vector<City> cities_;    ///< Node by node.
    std::vector<int> starts_{0};  ///< Of each node's cities, and then their end.
    std::vector<City> nodeOf_;
    RoutingProblem problem_;
};

}  // namespace heuriscope
