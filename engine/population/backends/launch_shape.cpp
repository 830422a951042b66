#include "engine/population/backends/launch_shape.hpp"

#include <algorithm>
#include <bit>

#include "engine/support/solo_lanes.hpp"

namespace heuriscope {

int fewestLanesFor(int genes) {
    const auto partials = static_cast<unsigned>(std::min(genes, kPartialResults));
    return std::max(static_cast<int>(std::bit_ceil(partials)) * kLanesOfWarp / kPartialResults, 1);
}

int shareOutSharedMemory(const Population& population, EvolveLaunch& launch) {
    // What every card gives a block unasked, less the team's own.
    constexpr int kRoom = 48 * 1024 - 512;
    const int groups = kEvolveThreads / launch.lanesPerChild;
    // The padding puts the children of one warp in different banks.
    const int childBytes = population.rowBytes +
                           (launch.lanesPerChild < kLanesOfWarp ? std::max(16, 4 * launch.lanesPerChild) : 0);
    launch.childBytes = childBytes <= kRoom / groups ? childBytes : 0;
    const int costBytes = population.size * static_cast<int>(sizeof(Cost));
    launch.holdsCosts = population.policy.ranking != Ranking::none && costBytes <= kRoom;
    const int bytes = std::max(groups * launch.childBytes, launch.holdsCosts ? costBytes : 0);
    const int constantBytes = kConstantRows * population.rowBytes;
    launch.constantBytes = bytes + constantBytes <= kRoom ? constantBytes : 0;
    return bytes + launch.constantBytes;
}

}  // namespace heuriscope
