// The CPU's drivers for the launches that the host controls: DVND's and the placements'.
#include "engine/device/solo_team.hpp"
#include "engine/routing/sweeps/subsequences.hpp"
#include "engine/routing/sweeps/sweep_stream.hpp"
#include "engine/routing/sweeps/vector_sweep.hpp"

namespace heuriscope {

void runOnCpu(CpuDevice& device, const SweepRoute& work) {
    device.run(work.name(), 1, [&](int) {
        sweepWithVectors(work.model, work.route, work.neighbourhood, work.rows, Wanted::bestOfEachRow,
                         work.bests);
    });
}

void runOnCpu(CpuDevice& device, const UpdateTable& work) {
    // A copy, which no store into the table can alias, stays in registers.
    device.run("update table", work.tasks(), [&](int task) { UpdateTable{work}(SoloTeam{}, task); });
}

void runOnCpu(CpuDevice& device, const EvaluateRows& work) {
    device.run("evaluate", work.tasks(), [&](int task) { work(SoloTeam{}, task); });
}

}  // namespace heuriscope
