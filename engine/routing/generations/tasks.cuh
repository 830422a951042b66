// One thread block for each task, with its scratch in shared memory.
#pragma once

#include "engine/device/block_team.cuh"
#include "engine/device/cuda_device.hpp"
#include "engine/routing/generations/tasks.hpp"

namespace heuriscope {

template <class Work>
concept MayOutgrowSharedMemory = Work::kMayOutgrowSharedMemory;

template <class Work>
__global__ void __launch_bounds__(Work::kThreads)
    taskRangeKernel(const __grid_constant__ TaskRange<Work> tasks, std::byte* global, std::size_t bytes) {
    extern __shared__ __align__(16) std::byte shared[];
    std::byte* const scratch = MayOutgrowSharedMemory<Work> && global ? global + blockIdx.x * bytes : shared;
    tasks.work(BlockTeam<Work::kThreads>{}, tasks.first + static_cast<int>(blockIdx.x), scratch);
}

template <class Work>
void runOnCuda(Device& device, const TaskRange<Work>& tasks) {
    auto& gpu = dynamic_cast<CudaDevice&>(device);
    auto* const kernel = taskRangeKernel<Work>;
    const int count = tasks.end - tasks.first;
    const std::size_t bytes = (tasks.work.bytes() + 15) / 16 * 16;
    const bool fits = !MayOutgrowSharedMemory<Work> || gpu.allowSharedMemory(kernel, bytes);
    std::byte* const global = fits ? nullptr : gpu.allocate<std::byte>(count * bytes);
    gpu.run(Work::kName, [&](cudaStream_t stream) {
        kernel<<<count, Work::kThreads, fits ? bytes : 0, stream>>>(tasks, global, bytes);
    });
    gpu.release(global);
}

}  // namespace heuriscope
