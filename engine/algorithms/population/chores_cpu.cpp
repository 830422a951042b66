#include "engine/algorithms/population/chores.hpp"
#include "engine/device/solo_team.hpp"

namespace heuriscope {

void runOnCpu(CpuDevice& device, const Chore& chore) {
    std::visit(
        [&](const auto& work) {
            // Too little work to be worth sharing out.
            device.run(work.kName, 1, [&](int) {
                for (int task = 0; task < work.tasks(); ++task) work(SoloTeam{}, task);
            });
        },
        chore);
}

}  // namespace heuriscope
