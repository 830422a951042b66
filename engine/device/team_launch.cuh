#pragma once

#include "engine/device/block_team.cuh"
#include "engine/device/cuda_device.hpp"

namespace heuriscope {

inline constexpr int kPlainBlockThreads = 256;

template <class Work>
__global__ void __launch_bounds__(kPlainBlockThreads) teamKernel(const __grid_constant__ Work work) {
    work(BlockTeam<kPlainBlockThreads>{}, static_cast<int>(blockIdx.x));
}

/// Runs `work(team, index)` with one block for each index below `count`.
template <class Work>
void runInTeams(Device& device, std::string_view name, int count, const Work& work) {
    dynamic_cast<CudaDevice&>(device).run(
        name, [&](cudaStream_t stream) { teamKernel<<<count, kPlainBlockThreads, 0, stream>>>(work); });
}

}  // namespace heuriscope
