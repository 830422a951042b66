// How a run's searches, restarts or individuals are shared out among its workers, one on each device.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace heuriscope {

struct Share {
    int weight = 1;
    int lag = 1;  ///< It does one iteration for this many of the run.

    bool operator==(const Share&) const = default;
};

using Split = std::vector<Share>;

/// Reads `WEIGHT[/LAG],...`. Empty for `auto`, `even` and `speed`, which leave it open. Throws InputError.
Split parseSplit(std::string_view text);
std::string toText(const Split& split);

/// In proportion to the weights, but none below `fewest`, which the total must allow.
std::vector<int> divide(int total, const Split& split, int fewest);

/// With weights that add up to `total`, in proportion to how fast each worker works.
Split splitBySpeed(int total, std::span<const double> speeds, int fewest);

/// Gives a lag to each worker that, even with its smaller share, would hold the others up.
void addLags(Split& split, std::span<const double> speeds);

}  // namespace heuriscope
