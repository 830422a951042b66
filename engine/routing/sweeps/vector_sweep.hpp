#pragma once

#include "engine/routing/sweeps/neighbourhoods.hpp"

namespace heuriscope {

/// With `bestOfAll`, a row whose move cannot be the best of all these rows may be left without one.
enum class Wanted { bestOfEachRow, bestOfAll };

/// Sets `bests[row]` to what sweepRow gives for each of the rows, estimating eight moves at a time.
void sweepWithVectors(const CostModel& model, std::byte* route, Neighbourhood neighbourhood, RowRange rows,
                      Wanted wanted, Candidate* bests);

}  // namespace heuriscope
