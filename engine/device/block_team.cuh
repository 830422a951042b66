// A CUDA thread block as a team. solo_team.hpp states what each member function must do.
#pragma once

#include <cooperative_groups.h>

#include "engine/device/cuda_device.hpp"
#include "engine/device/solo_team.hpp"

namespace heuriscope {

inline constexpr int kWarpSize = 32;

/// Neighbouring threads of one warp.
template <int kWidth>
class LaneGroup {
public:
    __device__ bool isLeader() const { return lane() == 0; }

    template <class Body>
    __device__ __forceinline__ void forEach(int first, int end, Body body) const {
        for (int index = first + lane(); index < end; index += kWidth) body(index);
    }

    template <class T>
    __device__ T min(T value) const {
        return reduce(value, [](T a, T b) { return b < a ? b : a; });
    }

    template <class T, class Combine>
    __device__ T reduce(T value, Combine combine) const {
        for (int step = kWidth / 2; step > 0; step /= 2) value = combine(value, tile_.shfl_xor(value, step));
        return value;
    }

    template <class T>
    __device__ T inclusiveScan(T value) const {
        for (int step = 1; step < kWidth; step *= 2) {
            const T lower = tile_.shfl_up(value, step);
            if (lane() >= step) value = value + lower;
        }
        return value;
    }

    __device__ static int lane() { return static_cast<int>(threadIdx.x) % kWidth; }

private:
    cooperative_groups::thread_block_tile<kWidth> tile_ =
        cooperative_groups::tiled_partition<kWidth>(cooperative_groups::this_thread_block());
};

using Warp = LaneGroup<kWarpSize>;

template <int kThreads>
class BlockTeam {
public:
    static constexpr bool kSolo = false;

    __device__ static int rank() { return static_cast<int>(threadIdx.x); }
    __device__ static int size() { return kThreads; }
    __device__ static bool isLeader() { return rank() == 0; }
    __device__ static void sync() { __syncthreads(); }

    template <class Body>
    __device__ __forceinline__ static void forEach(int first, int end, Body body) {
        for (int index = first + rank(); index < end; index += kThreads) body(index);
    }

    template <int kWidth, class Body>
    __device__ __forceinline__ static void forEachInGroups(int count, Body body) {
        const LaneGroup<kWidth> group;
        for (int index = rank() / kWidth; index < count; index += kThreads / kWidth) body(index, group);
    }

    template <class T>
    __device__ static T sum(T value) {
        return reduce(value, [](T a, T b) { return a + b; });
    }

    template <class T>
    __device__ static T min(T value) {
        return reduce(value, [](T a, T b) { return b < a ? b : a; });
    }

    template <class T>
    __device__ static ScanResult<T> scan(T value) {
        const T throughMe = Warp().inclusiveScan(value);
        const T* ofWarp = publish(throughMe);
        ScanResult<T> result{throughMe - value, T{}};
        for (int warp = 0; warp < kWarps; ++warp) {
            if (warp < rank() / kWarpSize) result.before = result.before + ofWarp[warp];
            result.total = result.total + ofWarp[warp];
        }
        return result;
    }

    template <class Pick, class Store>
    __device__ __forceinline__ static int compact(int count, Pick pick, Store store) {
        // Every warp picks, so that all learn the count without a second barrier.
        const int value = Warp::lane() < count ? pick(Warp::lane()) : -1;
        const unsigned kept = __ballot_sync(~0U, value >= 0);
        sync();
        if (rank() < kWarpSize && value >= 0) store(__popc(kept & ((1U << rank()) - 1)), value);
        return __popc(kept);
    }

private:
    static constexpr int kWarps = kThreads / kWarpSize;

    /// Shows each warp's last lane's value to the whole block.
    template <class T>
    __device__ static const T* publish(T value) {
        __shared__ alignas(T) unsigned char storage[kWarps * sizeof(T)];
        T* ofWarp = reinterpret_cast<T*>(storage);
        sync();  // The last call's readers may still be reading.
        if (Warp::lane() == kWarpSize - 1) ofWarp[rank() / kWarpSize] = value;
        sync();
        return ofWarp;
    }

    template <class T, class Combine>
    __device__ static T reduce(T value, Combine combine) {
        const T* ofWarp = publish(Warp().reduce(value, combine));
        T result = ofWarp[0];
        for (int warp = 1; warp < kWarps; ++warp) result = combine(result, ofWarp[warp]);
        return result;
    }
};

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
