#pragma once

#include <stdexcept>

#include "heuriscope/brkga.hpp"

namespace heuriscope {

template <class Decode>
__global__ void decodeEach(const __grid_constant__ Decode decode, GpuBatch batch) {
    const int individual = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (individual < batch.individuals && batch.needsCost(individual))
        batch.costs[individual] = decode(batch.keys + individual * batch.stride);
}

/// Gives each individual a GPU thread, which calls `decode(const float* keys)`, or `decode(float* keys)` to
/// change them. `decode` is copied to the GPU, so any pointers in it must be to the GPU's memory.
template <class Decode>
GpuDecoder onGpu(Decode decode) {
    return [decode](const GpuBatch& batch) {
        constexpr int kThreads = 32;  // Small blocks spread a small population over the whole card.
        decodeEach<<<(batch.individuals + kThreads - 1) / kThreads, kThreads, 0, batch.stream>>>(decode,
                                                                                                 batch);
        if (const cudaError_t status = cudaGetLastError(); status != cudaSuccess)
            throw std::runtime_error(cudaGetErrorString(status));
    };
}

}  // namespace heuriscope
