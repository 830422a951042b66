#include "engine/algorithms/annealed_ils/work.hpp"
#include "engine/routing/pool/move_tracer.hpp"

namespace heuriscope {

void runOnCpu(CpuDevice& device, const Anneal& work) {
    work.pool.model.visit([&](const auto& costs) {
        device.run("anneal", work.pool.searches,
                   [&](int search) { work(SoloTeam{}, costs, search, work.pool.workspace(search)); });
    });
}

void narrate(const Anneal& work, int search, MoveTracer& tracer) {
    work.pool.model.visitByRule([&](const auto& costs) {
        work(SoloTeam{}, Traced(costs, tracer), search, work.pool.workspace(search));
    });
}

void runOnCpu(CpuDevice& device, const Select& work) {
    device.run("rank", work.rank.pool.searches, [&](int search) { work.rank(SoloTeam{}, search); });
    device.run("cull", work.cull.culled(), [&](int index) { work.cull(SoloTeam{}, index); });
}

}  // namespace heuriscope
