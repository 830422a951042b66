// The kernel of every population algorithm. Variation, pricing and selecting are one step, and a population
// of moderate size stays resident for a whole slice.
#pragma once

#include "engine/device/block_barrier.cuh"
#include "engine/device/block_team.cuh"
#include "engine/device/warp_lanes.cuh"
#include "engine/population/kernel/evolve_launch.hpp"
#include "engine/population/kernel/generation_context.hpp"
#include "engine/population/kernel/island_statistics.hpp"

namespace heuriscope {

/// Each of the members finds its own place in the order by counting those ahead of it.
__device__ __forceinline__ void rankByCounting(const Cost* costs, int size, int first, int end, int width,
                                               int* order, int stamp) {
    const WarpLanes lanes(width);
    for (int member = first + WarpLanes::groupOf(width); member < end;
         member += WarpLanes::groupsIn(kEvolveThreads, width)) {
        const Cost own = costs[member];
        const int ahead =
            lanes.sum(size, [=](int other) { return costs[other] - (other < member ? 1 : 0) < own ? 1 : 0; });
        if (lanes.isLeader()) static_cast<volatile int*>(order)[ahead] = stamp << kMemberBits | member;
    }
}

/// Copies the costs to shared memory, and syncs.
__device__ __forceinline__ const Cost* hold(const Cost* costs, int size, Cost* held) {
    constexpr int kAtOnce = 4;
    for (int first = static_cast<int>(threadIdx.x); first < size; first += kAtOnce * kEvolveThreads) {
        Cost loaded[kAtOnce];
#pragma unroll
        for (int at = 0; at < kAtOnce; ++at) loaded[at] = costs[min(first + at * kEvolveThreads, size - 1)];
#pragma unroll
        for (int at = 0; at < kAtOnce; ++at) {
            if (first + at * kEvolveThreads < size) held[first + at * kEvolveThreads] = loaded[at];
        }
    }
    __syncthreads();
    return held;
}

/// Never 0, and never that of the generation before.
__device__ __forceinline__ int stampOf(std::int64_t generation) {
    return static_cast<int>(generation & 255) + 1;
}

/// Keeps the compiler from putting off the work for `value` until it is used.
template <class T>
__device__ __forceinline__ void computeNow(const T& value) {
    unsigned words[sizeof(T) / sizeof(unsigned)];
    std::memcpy(words, &value, sizeof words);
#pragma unroll
    for (const unsigned word : words) asm volatile("" : : "r"(word));
}

template <class Price>
__device__ Price priceOf(const EvolveLaunch& /*shift*/) {
    return {};
}
template <>
__device__ inline TestFunctionPrice priceOf(const EvolveLaunch& shift) {
    return {shift.function};
}

template <class Rule, class Real, class Price>
__device__ __forceinline__ void workShift(const Population& population, const IslandStatistics& statistics,
                                          const Rule& rule, const EvolveLaunch& shift) {
    extern __shared__ __align__(16) std::byte shared[];
    const BlockTeam<kEvolveThreads> team;
    const WarpLanes lanes(shift.lanesToBreed);
    const int island = static_cast<int>(blockIdx.y);
    const int group = WarpLanes::groupOf(shift.lanesToBreed);
    const int groups = WarpLanes::groupsIn(kEvolveThreads, shift.lanesToBreed);
    const int first = shift.brood.first + static_cast<int>(blockIdx.x) * shift.membersPerBlock;
    const int end = min(first + shift.membersPerBlock, shift.brood.end);
    const std::int64_t freshAt = population.freshAt[island];

    // Every barrier empties the L1 cache, so what each generation reads again is worth holding here.
    team.forEach(0, shift.constantBytes / 16, [&](int chunk) {
        reinterpret_cast<uint4*>(shared)[chunk] = reinterpret_cast<const uint4*>(population.constants)[chunk];
    });
    team.sync();
    const std::byte* constants = shift.constantBytes > 0 ? shared : population.constants;
    std::byte* const spare = shared + shift.constantBytes;
    Real* const scratch =
        shift.childBytes > 0 ? reinterpret_cast<Real*>(spare + group * shift.childBytes) : nullptr;

    BlockBarrier crew(shift.barriers + island * kBarrierStride, static_cast<int>(gridDim.x));
    const auto contextOf = [&](int step) {
        const std::int64_t generation = shift.brood.generation + step;
        return GenerationContext<Real>(population, constants, generation, island, generation == freshAt,
                                       step == 0 ? 0 : stampOf(generation - 1));
    };
    auto draws = rule.draw(contextOf(0), first + group);
    for (int step = 0; step < max(shift.generations, 1); ++step) {
        const std::int64_t generation = shift.brood.generation + step;
        for (int member = first + group; member < end; member += groups) {
            contextOf(step).breed(lanes, rule, member, draws, scratch, priceOf<Price>(shift));
            if (member + groups < end) draws = rule.draw(contextOf(step), member + groups);
        }
        if (Price::kLater || shift.generations == 0) return;
        crew.arrive();
        if (first + group < end) draws = rule.draw(contextOf(step + 1), first + group);
        computeNow(draws);
        crew.wait();

        // No barrier follows the ranking: each child waits for just the entries that it needs.
        if (population.policy.ranking != Ranking::none && first < end) {
            const Cost* costs = population.costs + population.slot(generation, island);
            if (shift.holdsCosts) costs = hold(costs, population.size, reinterpret_cast<Cost*>(spare));
            rankByCounting(costs, population.size, first, end, shift.lanesToRank, population.orderOf(island),
                           stampOf(generation));
            team.sync();
        }
        // In a crew of several the last blocks have no members, and do this while the others breed again.
        const int row = shift.firstLogRow + step;
        if (blockIdx.x + 1 == gridDim.x)
            static_cast<void>(statistics.noteCosts(team, population, island, generation, row));
        if (blockIdx.x + kNoteBlocks == max(gridDim.x, kNoteBlocks))
            statistics.noteDiversity(team, population, island, generation, row);
    }
}

template <class Rule, class Real, class Price>
__global__ void __launch_bounds__(kEvolveThreads, kIsDouble<Real> ? 2 : 3)
    evolveKernel(const __grid_constant__ Population population,
                 const __grid_constant__ IslandStatistics statistics, const __grid_constant__ Rule rule,
                 const __grid_constant__ EvolveLaunch shift) {
    workShift<Rule, Real, Price>(population, statistics, rule, shift);
}

/// Each layer of its grid is one block, and a run of its own.
template <class Rule, class Real>
__global__ void __launch_bounds__(kEvolveThreads, kIsDouble<Real> ? 2 : 3)
    batchKernel(const BatchItem* __restrict__ entrants) {
    const BatchItem& own = entrants[blockIdx.z];
    const Rule rule = *static_cast<const Rule*>(own.rule);
    workShift<Rule, Real, TestFunctionPrice>(own.population, own.statistics, rule, own.shift);
}

}  // namespace heuriscope
