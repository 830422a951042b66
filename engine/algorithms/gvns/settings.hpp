// What gvns's parameters mean, for the solvers that share them.
#pragma once

#include "engine/algorithms/gvns/work.hpp"
#include "engine/core/search.hpp"

namespace heuriscope {

inline constexpr NameTable<Selection, 4> kSelections{{{"best", Selection::best},
                                                      {"first", Selection::first},
                                                      {"multi", Selection::multi},
                                                      {"multi-exact", Selection::multiExact}}};

/// About 10 ms of work for one CPU thread, or for one multiprocessor of a small GPU.
inline constexpr std::int64_t kMovesPerUnitAndSlice = 2'000'000;

/// A sweep with everything but its pool and its range. Settles the `auto`s among `parameters`.
Sweep sweepFor(const SearchSetup& setup, ParameterValues& parameters);

/// Sets what the live parameters decide. Throws InputError.
void retune(Sweep& sweep, const ParameterValues& parameters, int size);

/// One for each restart.
std::vector<Tour> firstRoutesOfRestarts(const SearchSetup& setup);

}  // namespace heuriscope
