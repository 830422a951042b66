// One thread block for each search, resident for many iterations.
#include "engine/algorithms/annealed_ils/annealed_ils.hpp"
#include "engine/device/block_team.cuh"
#include "engine/device/cuda_device.hpp"

namespace heuriscope {
namespace {

// After a kick eight cities wait, and each takes kJoins threads.
constexpr int kThreads = 128;
constexpr int kBlocksPerMultiprocessor = 4;

template <class Costs, bool kInSharedMemory>
__global__ void __launch_bounds__(kThreads, kBlocksPerMultiprocessor)
    annealKernel(const __grid_constant__ Anneal work, const __grid_constant__ Costs costs) {
    extern __shared__ __align__(16) std::byte shared[];
    const BlockTeam<kThreads> team;
    const int search = static_cast<int>(blockIdx.x);
    std::byte* const home = work.pool.workspace(search);
    if constexpr (kInSharedMemory) {
        work.pool.copyWorkspace(team, shared, home);
        team.sync();
        work(team, costs, search, shared);
        team.sync();
        work.pool.copyWorkspace(team, home, shared);
    } else {
        work(team, costs, search, home);
    }
}

template <class Costs>
void launchAnneal(CudaDevice& gpu, const Anneal& work, const Costs& costs) {
    auto* kernel = annealKernel<Costs, false>;
    std::size_t sharedBytes = 0;
    // With RuleMetric the time goes to doubles, so a second kernel would only lengthen the build.
    if constexpr (!std::is_same_v<decltype(costs.distance), RuleMetric>) {
        if (gpu.allowSharedMemory(annealKernel<Costs, true>, work.pool.workspaceBytes)) {
            kernel = annealKernel<Costs, true>;
            sharedBytes = work.pool.workspaceBytes;
        }
    }
    gpu.run("anneal", [&](cudaStream_t stream) {
        kernel<<<work.pool.searches, kThreads, sharedBytes, stream>>>(work, costs);
    });
}

}  // namespace

void runOnCuda(Device& device, const Anneal& work) {
    work.pool.model.visit(
        [&](const auto& costs) { launchAnneal(dynamic_cast<CudaDevice&>(device), work, costs); });
}

}  // namespace heuriscope
