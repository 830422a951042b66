// A CUDA thread block as a team. solo_team.hpp states what each member function must do.
#pragma once

#include <cstring>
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

    /// Over each run of `kLanes` members.
    template <int kLanes = kWidth, class T, class Combine>
    __device__ T reduce(T value, Combine combine) const {
#pragma unroll
        for (int step = kLanes / 2; step > 0; step /= 2)
            value = combine(value, fromLane(lane() ^ step, value));
        return value;
    }

    template <class T>
    __device__ T inclusiveScan(T value) const {
        for (int step = 1; step < kWidth; step *= 2) {
            const T lower = fromLane(lane() - step, value);
            if (lane() >= step) value = value + lower;
        }
        return value;
    }

    __device__ static int lane() {
        return static_cast<int>(threadIdx.x) % kWidth;
    }

private:
    /// Not by cooperative groups, whose headers are not at hand when a formula is compiled.
    template <class T>
    __device__ static T fromLane(int source, T value) {
        const unsigned members = (~0U >> (kWarpSize - kWidth)) << (threadIdx.x & (kWarpSize - kWidth));
        unsigned words[sizeof(T) / sizeof(unsigned)];
        static_assert(sizeof words == sizeof value);
        std::memcpy(words, &value, sizeof value);
#pragma unroll
        for (unsigned& word : words) word = __shfl_sync(members, word, source & (kWidth - 1), kWidth);
        std::memcpy(static_cast<void*>(&value), words, sizeof value);
        return value;
    }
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

    template <class T, class Combine>
    __device__ static T reduce(T value, Combine combine) {
        const T* ofWarp = publish(Warp().reduce(value, combine));
        return Warp().reduce<kWarps>(ofWarp[rank() % kWarps], combine);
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
};

}  // namespace heuriscope
