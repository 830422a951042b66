// Threads of one warp that share an individual. solo_lanes.hpp states what each member function must do.
#pragma once

#include "engine/support/solo_lanes.hpp"

namespace heuriscope {

class WarpLanes {
public:
    /// A lane has this many terms in hand at once, so that their loads overlap.
    static constexpr int kDepth = kPartialResults / 32;

    /// `width` is a power of two up to 32.
    __device__ explicit WarpLanes(int width)
        : width_(width),
          lane_(static_cast<int>(threadIdx.x) & (width - 1)),
          mask_((~0U >> (32 - width)) << (threadIdx.x % 32 - lane_)) {}

    /// Which of its block's groups of that width this thread is in.
    __device__ static int groupOf(int width) { return groupsIn(static_cast<int>(threadIdx.x), width); }
    __device__ static int groupsIn(int threads, int width) { return threads >> (__ffs(width) - 1); }

    __device__ bool isLeader() const { return lane_ == 0; }
    __device__ void sync() const {
        if (isWholeWarp()) return __syncwarp();
        __syncwarp(mask_);
    }

    template <class Real, class ValueOf, class... Rows>
    __device__ __forceinline__ void fill(Real* to, int count, ValueOf valueOf, const Rows*... rows) const {
#pragma unroll 1
        for (int at = lane_; at * kRowPadding < count; at += width_)
            reinterpret_cast<Run<Real>*>(to)[at] =
                fillRun<Real>(at * kRowPadding, valueOf, reinterpret_cast<const Run<Rows>*>(rows)[at]...);
    }

    __device__ __forceinline__ void copy(void* to, const void* from, int bytes) const {
#pragma unroll 4
        for (int chunk = lane_; chunk < bytes / 16; chunk += width_)
            static_cast<uint4*>(to)[chunk] = static_cast<const uint4*>(from)[chunk];
    }

    template <class Real, class Term, class Combine>
    __device__ __forceinline__ Real fold(int count, Real neutral, Term term, Combine combine) const {
        Real partial[kDepth] = {neutral, neutral, neutral, neutral};
#pragma unroll 1
        for (int first = lane_; first < count; first += kDepth * width_) {
#pragma unroll
            for (int held = 0; held < kDepth; ++held) {
                const int index = first + held * width_;
                // Repeating the last index costs less than the branches that would keep loads from
                // overlapping.
                const Real value = term(min(index, count - 1));
                partial[held] = combine(partial[held], index < count ? value : neutral);
            }
        }
        Real result = combine(combine(partial[0], partial[2]), combine(partial[1], partial[3]));
        if (isWholeWarp()) {
#pragma unroll
            for (int half = 16; half > 0; half /= 2)
                result = combine(result, __shfl_xor_sync(~0U, result, half));
        } else {
            for (int half = width_ / 2; half > 0; half /= 2)
                result = combine(result, __shfl_xor_sync(mask_, result, half));
        }
        return result;
    }

    template <class Term>
    __device__ __forceinline__ auto sum(int count, Term term) const {
        using Real = decltype(term(0));
        return fold(count, Real{0}, term, [](Real one, Real other) { return one + other; });
    }

private:
    template <class Real>
    struct alignas(16) Run {
        Real values[kRowPadding];
    };

    template <class Real, class ValueOf, class... Runs>
    __device__ __forceinline__ static Run<Real> fillRun(int first, ValueOf valueOf, Runs... runs) {
        Run<Real> result;
#pragma unroll
        for (int at = 0; at < kRowPadding; ++at) result.values[at] = valueOf(first + at, runs.values[at]...);
        return result;
    }
    /// A mask that is not a constant costs a check of some 80 cycles at each use.
    __device__ bool isWholeWarp() const {
        return width_ == 32;
    }

    int width_;
    int lane_;
    unsigned mask_;
};

}  // namespace heuriscope
