#include "engine/device/solo_team.hpp"
#include "engine/routing/pool/cull.hpp"
#include "engine/routing/pool/pool_work.hpp"

namespace heuriscope {

void runOnCpu(CpuDevice& device, const StartRoutes& work) {
    work.pool.model.visit([&]<class Costs>(const Costs& costs) {
        const StartRoutesWith<Costs> start{work, costs};
        device.run("start routes", work.pool.searches, [&](int search) { start(SoloTeam{}, search); });
    });
}

void runOnCpu(CpuDevice& device, const Summarise& work) {
    // Too little work to be worth sharing out.
    device.run("summarise", 1, [&](int) {
        for (int task = 0; task < work.tasks(); ++task) work(SoloTeam{}, task);
    });
}

void runOnCpu(CpuDevice& device, const RankAndCull& work) {
    device.run("rank", work.rank.pool.searches, [&](int search) { work.rank(SoloTeam{}, search); });
    device.run("cull", work.cull.culled(), [&](int index) { work.cull(SoloTeam{}, index); });
}

}  // namespace heuriscope
