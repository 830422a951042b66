#pragma once

#include "engine/routing/crossover/differences.hpp"

namespace heuriscope {

/// How many tours of a population hold each edge.
class EdgeFrequencies {
public:
    EdgeFrequencies(int cities, int tours);

    /// One of the tours has changed, or has been added.
    void count(const Exchange& exchange);

    /// What the exchange would take from the entropy of the edges, which measures diversity. May be negative.
    [[nodiscard]] double entropyLost(const Exchange& exchange) const;

private:
    struct Entry {
        City other = 0;
        int tours = 0;
    };

    void add(Edge edge, int tours);
    [[nodiscard]] int toursWith(Edge edge) const;

    std::vector<std::vector<Entry>> entries_;  ///< By an edge's lower city.
    std::vector<double> entropies_;            ///< Of one edge, by the tours that hold it.
};

}  // namespace heuriscope
