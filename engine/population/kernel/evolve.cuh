// The kernel of every population algorithm. Variation, evaluation and selection are one step, and a
// population of moderate size stays resident for a whole slice.
#pragma once

#include "engine/device/block_barrier.cuh"
#include "engine/device/block_team.cuh"
#include "engine/device/warp_lanes.cuh"
#include "engine/population/kernel/evolve_launch.hpp"
#include "engine/population/kernel/island_statistics.hpp"
#include "engine/population/kernel/population_rule.hpp"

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

template <class CostOf>
__device__ CostOf costFunctionOf(const EvolveLaunch& /*launch*/) {
    return {};
}
template <>
__device__ inline TestFunctionCost costFunctionOf(const EvolveLaunch& launch) {
    return {launch.function};
}

template <class Rule, class Real, class CostOf>
requires PopulationRule<Rule, Real, WarpLanes, BlockTeam<kEvolveThreads>> __device__ __forceinline__ void
evolveIslands(const Population& population, const IslandStatistics& statistics, const Rule& rule,
              const EvolveLaunch& launch) {
    extern __shared__ __align__(16) std::byte shared[];
    const BlockTeam<kEvolveThreads> team;
    const WarpLanes lanes(launch.lanesPerChild);
    const int island = static_cast<int>(blockIdx.y);
    const int group = WarpLanes::groupOf(launch.lanesPerChild);
    const int groups = WarpLanes::groupsIn(kEvolveThreads, launch.lanesPerChild);
    const int first = launch.range.first + static_cast<int>(blockIdx.x) * launch.membersPerBlock;
    const int end = min(first + launch.membersPerBlock, launch.range.end);
    const std::int64_t startedAt = population.startedAt[island];

    // Every barrier empties the L1 cache, so what each generation reads again is worth holding here.
    team.forEach(0, launch.constantBytes / 16, [&](int chunk) {
        reinterpret_cast<uint4*>(shared)[chunk] = reinterpret_cast<const uint4*>(population.constants)[chunk];
    });
    team.sync();
    const std::byte* constants = launch.constantBytes > 0 ? shared : population.constants;
    std::byte* const spare = shared + launch.constantBytes;
    Real* const scratch =
        launch.childBytes > 0 ? reinterpret_cast<Real*>(spare + group * launch.childBytes) : nullptr;

    BlockBarrier barrier(launch.barriers + island * kBarrierStride, static_cast<int>(gridDim.x));
    const auto contextOf = [&](int step) {
        const std::int64_t generation = launch.range.generation + step;
        return GenerationContext<Real>(population, constants, generation, island, generation == startedAt,
                                       step == 0 ? 0 : stampOf(generation - 1));
    };
    const auto tell = [&]([[maybe_unused]] int step) {
        if constexpr (kHasIslandState<Rule>) {
            const bool isAlone = gridDim.x == 1;
            tellMembers(team, rule, contextOf(step), isAlone ? 0 : first, isAlone ? population.size : end);
            // Of several blocks the last has no members to rank, and so begins at once.
            if (blockIdx.x + 1 == gridDim.x) tellIsland(team, rule, contextOf(step));
            barrier.arrive();
            barrier.wait();
        }
    };
    if (launch.tells) tell(0);
    auto draws = rule.draw(contextOf(0), first + group);
    for (int step = 0; step < max(launch.generations, 1); ++step) {
        const std::int64_t generation = launch.range.generation + step;
        for (int member = first + group; member < end; member += groups) {
            fillPlace(lanes, rule, contextOf(step), member, draws, scratch, costFunctionOf<CostOf>(launch));
            if (member + groups < end) draws = rule.draw(contextOf(step), member + groups);
        }
        if (CostOf::kDeferred || launch.generations == 0) return;
        barrier.arrive();
        if (first + group < end) draws = rule.draw(contextOf(step + 1), first + group);
        computeNow(draws);
        barrier.wait();

        // No barrier follows the ranking: each child waits for just the entries that it needs.
        if (population.policy.ranking != Ranking::none && first < end) {
            const Cost* costs = population.costs + population.slot(generation, island);
            if (launch.holdsCosts) costs = hold(costs, population.size, reinterpret_cast<Cost*>(spare));
            rankByCounting(costs, population.size, first, end, launch.lanesToRank, population.orderOf(island),
                           stampOf(generation));
            team.sync();
        }
        if (step + 1 < launch.generations) tell(step + 1);
        // Of several blocks the last have no members, and do this while the others make the next generation.
        const int row = launch.firstLogRow + step;
        if (blockIdx.x + 1 == gridDim.x)
            static_cast<void>(statistics.recordCosts(team, population, island, generation, row));
        if (blockIdx.x + kStatisticsBlocks == max(gridDim.x, kStatisticsBlocks))
            statistics.recordDiversity(team, population, island, generation, row);
    }
}

template <class Rule, class Real, class CostOf>
__global__ void __launch_bounds__(kEvolveThreads, kIsDouble<Real> ? 2 : 3)
    evolveKernel(const __grid_constant__ Population population,
                 const __grid_constant__ IslandStatistics statistics, const __grid_constant__ Rule rule,
                 const __grid_constant__ EvolveLaunch launch) {
    evolveIslands<Rule, Real, CostOf>(population, statistics, rule, launch);
}

/// Each layer of its grid is one block, and a run of its own.
template <class Rule, class Real>
__global__ void __launch_bounds__(kEvolveThreads, kIsDouble<Real> ? 2 : 3)
    batchKernel(const BatchItem* __restrict__ items) {
    const BatchItem& own = items[blockIdx.z];
    const Rule rule = *static_cast<const Rule*>(own.rule);
    evolveIslands<Rule, Real, TestFunctionCost>(own.population, own.statistics, rule, own.launch);
}

}  // namespace heuriscope
