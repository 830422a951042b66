#include "engine/device/solo_team.hpp"
#include "engine/population/backends/population_ops.hpp"

namespace heuriscope {

void runOnCpu(CpuDevice& device, const PopulationOp& op) {
    std::visit(
        [&](const auto& work) {
            // Too little work to be worth sharing out.
            device.run(work.kName, 1, [&](int) {
                for (int task = 0; task < work.tasks(); ++task) work(SoloTeam{}, task);
            });
        },
        op);
}

}  // namespace heuriscope
