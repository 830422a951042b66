#include "engine/device/team_launch.cuh"
#include "engine/population/backends/population_ops.hpp"

namespace heuriscope {

void runOnCuda(Device& device, const PopulationOp& op) {
    std::visit([&](const auto& work) { runInTeams(device, work.kName, work.tasks(), work); }, op);
}

}  // namespace heuriscope
