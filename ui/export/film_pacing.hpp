#pragma once

#include <span>
#include <vector>

namespace heuriscope::ui {

/// One recorded moment of a run, and how long a film stays on it.
struct Shot {
    std::size_t moment = 0;
    int frames = 0;
};

/// Shares a film's frames among a run's moments by the progress that follows each, and leaves out those that
/// get none. `costs` has the best cost at each moment. The last is always shown, and for two seconds.
std::vector<Shot> paceByProgress(std::span<const double> costs);

}  // namespace heuriscope::ui
