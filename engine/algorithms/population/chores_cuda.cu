#include "engine/algorithms/population/chores.hpp"
#include "engine/device/team_launch.cuh"

namespace heuriscope {

void runOnCuda(Device& device, const Chore& chore) {
    std::visit([&](const auto& work) { runInTeams(device, work.kName, work.tasks(), work); }, chore);
}

}  // namespace heuriscope
