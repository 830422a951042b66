#pragma once

#include <cstdint>

#ifdef __CUDACC__
#include <curand_philox4x32_x.h>
#endif

#include "engine/support/portable.hpp"

namespace heuriscope {

/// Philox4x32-10 keyed by (seed, individual, iteration): the same numbers on every device, in
/// whatever order the work is done, with no state to carry from one iteration to the next.
class RandomStream {
public:
    /// The iteration number under which starting solutions are drawn.
    static constexpr std::int64_t kSetUp = -1;

    HS_PORTABLE RandomStream(std::uint64_t seed, int individual, std::int64_t iteration)
        : seed_(seed),
          iteration_(static_cast<std::uint64_t>(iteration)),
          individual_(static_cast<std::uint32_t>(individual)) {}

    HS_PORTABLE std::uint32_t bits() {
        if (drawn_ % 4 == 0) refill();
        ++drawn_;
        // Shifting instead of indexing keeps the four words in a GPU's registers.
        const std::uint32_t next = words_.a;
        words_ = {words_.b, words_.c, words_.d, 0};
        return next;
    }

    /// Uniform on 0 to bound - 1, to within bound / 2^32.
    HS_PORTABLE int below(int bound) {
        return static_cast<int>((std::uint64_t{bits()} * static_cast<std::uint32_t>(bound)) >> 32);
    }

    /// Uniform on lowest to highest, both included.
    HS_PORTABLE int between(int lowest, int highest) { return lowest + below(highest - lowest + 1); }

    /// From 0 up to, but not including, 1.
    HS_PORTABLE float uniform() { return static_cast<float>(bits() >> 8) * 0x1p-24F; }

    /// Exponential with mean 1. Libraries' logarithms differ in the last bit between the CPU and the
    /// GPU, which would part their searches, so this one uses only operations that IEEE 754 fixes.
    HS_PORTABLE float exponential() {
        constexpr float kLn2 = 0.69314718F;
        float share = uniform() + 0x1p-24F;
        float halvings = 0;
        while (share < 0.5F) {
            share *= 2;
            halvings += 1;
        }
        const float z = (1 - share) / (1 + share);
        const float square = z * z;
        return halvings * kLn2 +
               2 * z * (1 + square * (1.0F / 3 + square * (1.0F / 5 + square * (1.0F / 7))));
    }

private:
    struct Words {
        std::uint32_t a, b, c, d;
    };

    HS_PORTABLE static std::uint32_t low(std::uint64_t value) { return static_cast<std::uint32_t>(value); }

    /// Out of line, since Random123's header and cuRAND's cannot share a source file.
    static Words philoxOnHost(Words counter, std::uint32_t keyLow, std::uint32_t keyHigh);

    HS_PORTABLE void refill() {
        const Words counter{drawn_ / 4, individual_, low(iteration_), low(iteration_ >> 32)};
#ifdef __CUDA_ARCH__
        const uint4 out = curand_Philox4x32_10({counter.a, counter.b, counter.c, counter.d},
                                               {low(seed_), low(seed_ >> 32)});
        words_ = {out.x, out.y, out.z, out.w};
#else
        words_ = philoxOnHost(counter, low(seed_), low(seed_ >> 32));
#endif
    }

    std::uint64_t seed_;
    std::uint64_t iteration_;
    std::uint32_t individual_;
    std::uint32_t drawn_ = 0;
    Words words_{};
};

}  // namespace heuriscope
