#include "engine/algorithms/annealed_ils/annealed_ils.hpp"
#include "engine/routing/pool/move_tracer.hpp"

namespace heuriscope {

void runOnCpu(CpuDevice& device, const Anneal& work) {
    work.pool.model.visit([&](const auto& costs) {
        device.run("anneal", work.pool.searches,
                   [&](int search) { work(SoloTeam{}, costs, search, work.pool.workspace(search)); });
    });
}

void traceOnCpu(const Anneal& work, int search, MoveTracer& tracer) {
    work(SoloTeam{}, TracedCosts(work.pool.model, tracer), search, work.pool.workspace(search));
}

}  // namespace heuriscope
