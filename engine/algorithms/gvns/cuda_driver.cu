// One cooperative kernel, resident for many iterations. The card's blocks are dealt out to the restarts that
// still run. Each such crew sweeps its route, and its first block concludes; no crew waits for another.
// Routes stay in global memory, since many blocks read each, and so there is no limit on their size.
#include <cooperative_groups.h>

#include <algorithm>

#include "engine/algorithms/gvns/warp_sweep.cuh"
#include "engine/algorithms/gvns/work.hpp"
#include "engine/device/block_barrier.cuh"
#include "engine/device/cuda_device.hpp"

namespace heuriscope {
namespace {

// One block to a multiprocessor: with more, the loops spill their registers and take a quarter longer.
constexpr int kThreads = 512;
constexpr int kWarpsPerBlock = kThreads / kWarpSize;
using Team = BlockTeam<kThreads>;

/// A block's place among those that share a restart.
struct Crew {
    int restart = 0;
    int rank = 0;
    int blocks = 1;
};

/// Enough for a warp to each row.
HS_PORTABLE int largestCrew(const Sweep& work) {
    return (work.rowsPerRestart() + kWarpsPerBlock - 1) / kWarpsPerBlock;
}

/// With fewer blocks than restarts, each works alone. A block that is not needed gets no restart.
__device__ Crew crewOfThisBlock(const Sweep& work) {
    const int block = static_cast<int>(blockIdx.x);
    const int blocks = static_cast<int>(gridDim.x);
    const int restarts = work.pool.searches;
    if (blocks < restarts) return {block};
    const auto isBusy = [&](int restart) {
        const RowRange own = work.rows.within(restart, work.rowsPerRestart());
        return work.isRunning(restart) && (work.concludes() || own.first < own.end);
    };
    int busy = 0;
    for (int restart = 0; restart < restarts; ++restart) busy += isBusy(restart) ? 1 : 0;
    if (busy == 0 || block / busy >= largestCrew(work)) return {restarts};
    int restart = 0;
    for (int skip = block % busy; !isBusy(restart) || skip-- > 0;) ++restart;
    return {restart, block / busy, min((blocks - block % busy + busy - 1) / busy, largestCrew(work))};
}

template <class Costs>
__device__ __noinline__ void sweepExactly(const Sweep& work, const Costs& costs, int restart, RowRange rows,
                                          int stride, int step) {
    for (int row = rows.first; row < rows.end; row += stride)
        work.sweep(Warp(), costs, restart, {row, row + 1}, step);
}

template <class Costs>
__global__ void __launch_bounds__(kThreads, 1)
    sweepKernel(const __grid_constant__ Sweep work, const __grid_constant__ Costs costs, bool estimates) {
    const Crew crew = crewOfThisBlock(work);
    if (crew.restart < work.pool.searches && Team::isLeader()) work.restartState(crew.restart).arrivals = 0;
    cooperative_groups::this_grid().sync();  // No restart may end while blocks are still being dealt out.

    const int stride = crew.blocks * kWarpsPerBlock;
    const int restartsApart = min(static_cast<int>(gridDim.x), work.pool.searches);
    for (int restart = crew.restart; restart < work.pool.searches; restart += restartsApart) {
        BlockBarrier barrier(&work.restartState(restart).arrivals, crew.blocks);
        RowRange rows = work.rows.within(restart, work.rowsPerRestart());
        rows.first += Team::rank() / kWarpSize * crew.blocks + crew.rank;
        for (int step = 0; step < work.range.count && work.isRunning(restart); ++step) {
            if (estimates) {
                WarpSweep<Costs>::run(Team{}, costs, work.pool.workspace(restart),
                                      work.neighbourhoodOf(restart, step), rows, stride,
                                      work.rowBests(restart));
            } else {
                sweepExactly(work, costs, restart, rows, stride, step);
            }
            barrier.arrive();
            if (!work.concludes()) break;
            barrier.wait();
            if (crew.rank == 0) work.conclude(Team{}, costs, restart, step);
            barrier.arrive();
            barrier.wait();
        }
    }
}

template <class Costs>
void launchSweep(CudaDevice& gpu, Sweep work, Costs costs) {
    const std::size_t wanted = WarpSweep<Costs>::sharedBytes(costs.size);
    bool estimates = work.sweepsForBests() && gpu.allowSharedMemory(sweepKernel<Costs>, wanted);
    const std::size_t sharedBytes = estimates ? wanted : 0;
    int resident = 0;
    checkCuda(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, sweepKernel<Costs>, kThreads, sharedBytes),
        "sizing the sweep");
    const int blocks = std::min(work.pool.searches * largestCrew(work), resident * gpu.info().units);
    void* arguments[] = {&work, &costs, &estimates};
    gpu.run("sweep", [&](cudaStream_t stream) {
        checkCuda(
            cudaLaunchCooperativeKernel(sweepKernel<Costs>, blocks, kThreads, arguments, sharedBytes, stream),
            "sweep");
    });
}

}  // namespace

void runOnCuda(Device& device, const Sweep& work) {
    work.pool.model.visit(
        [&](const auto& costs) { launchSweep(dynamic_cast<CudaDevice&>(device), work, costs); });
}

}  // namespace heuriscope
