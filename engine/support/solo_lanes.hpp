// Code for one individual is written once, for lanes that share its genes. On the GPU they are threads of a
// warp (engine/device/warp_lanes.cuh); on the CPU they are a vector unit's, and this states the contract.
//
// Every lane runs the same control flow and holds the same scalars. A function of an index must have no
// side effects, as it may be called more than once.
#pragma once

#include <cstddef>
#include <cstring>

#include "engine/support/portable_math.hpp"

namespace heuriscope {

/// Term i goes to partial result i mod this, and the partial results are then combined half onto half.
/// Every device follows that order, so all round alike.
inline constexpr int kPartialResults = 128;

/// Rows of genes are padded to a multiple of this, and aligned to 16 bytes, so that a GPU can use wide loads.
inline constexpr int kRowPadding = 4;

#ifndef __CUDACC__
struct SoloLanes {
    static bool isLeader() { return true; }
    /// After it, lanes see each other's writes.
    static void sync() {}

    /// Sets `to[i] = valueOf(i, rows[i]...)`, and may go on into the padding. No row is `to`. Does not sync.
    template <class Real, class ValueOf, class... Rows>
    HS_PORTABLE static void fill(Real* to, int count, ValueOf valueOf, const Rows*... rows) {
#pragma omp simd
        for (int index = 0; index < count; ++index) to[index] = valueOf(index, rows[index]...);
    }

    /// Addresses and `bytes` are multiples of 16. Does not sync.
    static void copy(void* to, const void* from, int bytes) {
        std::memcpy(to, from, bytes);
    }

    /// Every lane gets the result. `combine` must be commutative.
    template <class Real, class Term, class Combine>
    HS_PORTABLE static Real fold(int count, Real neutral, Term term, Combine combine) {
        alignas(64) Real partial[kPartialResults];
        int width = 1;
        while (width < count && width < kPartialResults) width *= 2;
        fill(partial, width, [=](int) { return neutral; });
        for (int first = 0; first < count; first += kPartialResults) {
            const int terms = lesser(count - first, kPartialResults);
#pragma omp simd
            for (int index = 0; index < terms; ++index)
                partial[index] = combine(partial[index], term(first + index));
        }
        return combineHalves<kPartialResults / 2>(partial, width, combine);
    }

    template <class Term>
    HS_PORTABLE static auto sum(int count, Term term) {
        using Real = decltype(term(0));
        return fold(count, Real{0}, term, [](Real one, Real other) { return one + other; });
    }

private:
    template <int kHalf, class Real, class Combine>
    HS_PORTABLE static Real combineHalves(Real* partial, int width, Combine combine) {
        if (kHalf < width) {
            for (int index = 0; index < kHalf; ++index)
                partial[index] = combine(partial[index], partial[index + kHalf]);
        }
        if constexpr (kHalf > 1) {
            return combineHalves<kHalf / 2>(partial, width, combine);
        } else {
            return partial[0];
        }
    }
};

#if defined(__x86_64__)
template <class Body>
[[gnu::target("avx2"), gnu::flatten]] auto withAvx2(const Body& body) {
    return body();
}
#endif

/// Runs `body`, compiled for the widest vectors that this processor has. The result is the same.
template <class Body>
auto vectorised(const Body& body) {
#if defined(__x86_64__) && !defined(HEURISCOPE_SANITIZED)  // Instrumented loops do not vectorise.
    if (__builtin_cpu_supports("avx2")) return withAvx2(body);
#endif
    return body();
}
#endif

}  // namespace heuriscope
