// One cooperative kernel, resident for many iterations. Every warp of the card takes rows from whichever
// restarts still run; then one block for each restart concludes. Routes stay in global memory, since
// many blocks read each, and so there is no limit on their size.
#include <cooperative_groups.h>

#include <algorithm>

#include "engine/algorithms/gvns/work.hpp"
#include "engine/device/block_team.cuh"
#include "engine/device/cuda_device.hpp"

namespace heuriscope {
namespace {

constexpr int kThreads = 512;
constexpr int kWarpsPerBlock = kThreads / kWarpSize;

template <class Costs>
__global__ void __launch_bounds__(kThreads, 2)
    sweepKernel(const __grid_constant__ Sweep work, const __grid_constant__ Costs costs) {
    const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    const int block = static_cast<int>(blockIdx.x);
    const int blocks = static_cast<int>(gridDim.x);
    const int warp = block * kWarpsPerBlock + static_cast<int>(threadIdx.x) / kWarpSize;
    for (int step = 0; step < work.range.count; ++step) {
        for (int row = work.rows.first + warp; row < work.rows.end; row += blocks * kWarpsPerBlock) {
            const int own = row % work.rowsPerRestart();
            work.sweep(Warp(), costs, row / work.rowsPerRestart(), {own, own + 1}, step);
        }
        if (!work.concludes()) return;
        grid.sync();
        for (int restart = block; restart < work.pool.searches; restart += blocks) {
            work.conclude(BlockTeam<kThreads>{}, costs, restart, step);
        }
        grid.sync();
    }
}

template <class Costs>
void launchSweep(CudaDevice& gpu, Sweep work, Costs costs) {
    int resident = 0;
    checkCuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, sweepKernel<Costs>, kThreads, 0),
              "sizing the sweep");
    const int useful = std::max((work.allRows() + kWarpsPerBlock - 1) / kWarpsPerBlock, work.pool.searches);
    const int blocks = std::min(useful, resident * gpu.info().units);
    void* arguments[] = {&work, &costs};
    gpu.run("sweep", [&](cudaStream_t stream) {
        checkCuda(cudaLaunchCooperativeKernel(sweepKernel<Costs>, blocks, kThreads, arguments, 0, stream),
                  "sweep");
    });
}

}  // namespace

void runOnCuda(Device& device, const Sweep& work) {
    work.pool.model.visit(
        [&](const auto& costs) { launchSweep(dynamic_cast<CudaDevice&>(device), work, costs); });
}

}  // namespace heuriscope
