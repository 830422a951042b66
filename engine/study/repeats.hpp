// One run again and again with other seeds.
#pragma once

#include <stop_token>

#include "engine/study/report/curves.hpp"

namespace heuriscope {

/// Does the work of `run`, which has ended, with its own seed and those after it: the same parameters and
/// edits, and as many iterations if a clock or a person ended it. Runs that leave most of a GPU idle go side
/// by side: in one batch, or else on a stream each.
///
/// `take` gets each as it ends, one at a time. Throws what a run does, but a cancelled call just returns.
void repeatWithSeeds(const Snapshot& run, const Problem& problem, int seeds,
                     const std::function<void(Repeat)>& take, const std::stop_token& cancel = {});

}  // namespace heuriscope
