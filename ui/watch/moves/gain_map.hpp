#pragma once

#include "engine/routing/sweeps/neighbourhoods.hpp"

namespace heuriscope::ui {

/// The change in cost of every move (i, j) of a neighbourhood. A move starts at position i; j is the other
/// city of a swap, the end of a reversal, or the position that a segment goes after.
struct GainMap {
    struct Cell {
        Cost change = kInfiniteCost;  ///< Of its best move. Infinite where it has none.
        int i = 0;
        int j = 0;
    };

    Neighbourhood neighbourhood = Neighbourhood::swap;
    int positions = 0;
    int side = 0;
    bool sampled = false;          ///< Whether there were too many moves to evaluate all.
    std::int64_t gains = 0;        ///< How many of those evaluated would gain.
    std::vector<Cell> cells = {};  ///< Row by row of i.
};

GainMap mapGains(const RoutingProblem& problem, const Tour& route, Neighbourhood neighbourhood);

}  // namespace heuriscope::ui
