// One run again and again with other seeds.
#pragma once

#include <functional>
#include <stop_token>

#include "engine/storage/runs/run_file.hpp"

namespace heuriscope {

/// Does the work of `run`, which has ended, with its own seed and those after it: the same parameters and
/// edits, and as many iterations if a clock or a person ended it. Runs that leave most of a GPU idle go side
/// by side: in one cohort, or else on a stream each.
///
/// `take` gets each as it ends, one at a time. Throws what a run does, but a cancelled call just returns.
void repeatWithSeeds(const Snapshot& run, const Problem& problem, int seeds,
                     const std::function<void(Repeat)>& take, const std::stop_token& cancel = {});

/// The lower quartile, median and upper quartile of the best costs at one place along the curves.
struct Quartiles {
    double at = 0;
    double lower = 0;
    double median = 0;
    double upper = 0;
};

/// At up to `places` places, from where all have begun to where the last ends. One that has ended keeps its
/// last cost. One with no value yet counts as +∞, and places with such a median are left out. `along` gives a
/// point's place.
std::vector<Quartiles> quartilesOf(const std::vector<Repeat>& repeats, int places,
                                   const std::function<double(const CurvePoint&)>& along);

}  // namespace heuriscope
