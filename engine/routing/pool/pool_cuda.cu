#include "engine/device/team_launch.cuh"
#include "engine/routing/pool/cull.hpp"
#include "engine/routing/pool/pool_work.hpp"

namespace heuriscope {

void runOnCuda(Device& device, const StartRoutes& work) {
    work.pool.model.visitByShape([&]<class Costs>(const Costs& costs) {
        runInTeams(device, "start routes", work.pool.searches, StartRoutesWith<Costs>{work, costs});
    });
}

void runOnCuda(Device& device, const Summarise& work) {
    runInTeams(device, "summarise", work.tasks(), work);
}

void runOnCuda(Device& device, const RankAndCull& work) {
    runInTeams(device, "rank", work.rank.pool.searches, work.rank);
    runInTeams(device, "cull", work.cull.culled(), work.cull);
}

}  // namespace heuriscope
