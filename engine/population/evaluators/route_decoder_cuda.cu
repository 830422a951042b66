// One thread block for each individual: it sorts the keys, then prices or improves their route.
#include <algorithm>

#include "engine/device/block_team.cuh"
#include "engine/device/cuda_device.hpp"
#include "engine/population/evaluators/route_decoder.hpp"

namespace heuriscope {
namespace {

constexpr int kThreads = 128;
constexpr std::size_t kMostSharedBytes = 46 * 1024;
constexpr std::size_t kMostScratchBytes = std::size_t{1} << 30;

using Team = BlockTeam<kThreads>;

/// Each block's share of global memory: a workspace, then the keys if shared memory is too small for them.
struct Scratch {
    std::byte* memory = nullptr;
    std::size_t workspaceBytes = 0;
    std::size_t keyBytes = 0;
};

/// A stop token as a running kernel can see it: a word of the host's memory that the GPU has mapped.
class CancelFlag {
public:
    explicit CancelFlag(const std::stop_token& cancel)
        : word_(allocate()),
          callback_(cancel, [word = word_.get()] { *static_cast<volatile int*>(word) = 1; }) {}

    [[nodiscard]] const volatile int* word() const { return word_.get(); }

private:
    static std::shared_ptr<int> allocate() {
        int* word = nullptr;
        checkCuda(cudaHostAlloc(&word, sizeof *word, cudaHostAllocMapped | cudaHostAllocPortable),
                  "allocating host memory");
        *word = 0;
        return {word, cudaFreeHost};
    }

    std::shared_ptr<int> word_;
    std::stop_callback<std::function<void()>> callback_;
};

/// The form of Batcher's bitonic network in which every comparison ascends, so that missing keys need no
/// padding.
__device__ __forceinline__ void sortInBlock(SortKey* keys, int size) {
    const int pairs = 1 << (31 - __clz(size - 1));
    for (int run = 1; run < size; run *= 2) {
        for (int distance = run; distance > 0; distance /= 2) {
            const int partner = distance == run ? 2 * run - 1 : distance;
            Team::sync();
#pragma unroll 4
            for (int pair = Team::rank(); pair < pairs; pair += kThreads) {
                const int low = 2 * pair - (pair & (distance - 1));
                const int high = low ^ partner;
                if (high >= size) continue;
                const SortKey one = keys[low];
                const SortKey other = keys[high];
                if (other >= one) continue;
                keys[low] = other;
                keys[high] = one;
            }
        }
    }
    Team::sync();
}

template <class Costs, bool kSearchesLocally>
__global__ void __launch_bounds__(kThreads, kSearchesLocally ? 4 : 8)
    decodeKernel(const __grid_constant__ RouteDecoder decoder, const __grid_constant__ Costs costs,
                 const __grid_constant__ Population population, OffspringRange brood, Scratch scratch,
                 const volatile int* cancelled) {
    extern __shared__ SortKey sharedKeys[];
    std::byte* const workspace = scratch.memory + blockIdx.x * (scratch.workspaceBytes + scratch.keyBytes);
    SortKey* const sorted =
        scratch.keyBytes > 0 ? reinterpret_cast<SortKey*>(workspace + scratch.workspaceBytes) : sharedKeys;
    const int tasks = population.islands * (brood.end - brood.first);
    for (int task = static_cast<int>(blockIdx.x); task < tasks; task += static_cast<int>(gridDim.x)) {
        const auto slot = population.slot(brood.generation, task % population.islands,
                                          brood.first + task / population.islands);
        if (population.tags[slot].role == Role::elite) continue;
        std::byte* const keys = population.row(slot);
        Team::forEach(0, population.genes,
                      [&](int index) { sorted[index] = sortKeyOf(population.gene(keys, index), index); });
        // Two copies, so that the compiler knows which memory each works in.
        if (scratch.keyBytes > 0) {
            sortInBlock(sorted, population.genes);
        } else {
            sortInBlock(sharedKeys, population.genes);
        }
        Cost cost = 0;
        if constexpr (kSearchesLocally) {
            cost = decoder.improve(Team{}, costs, sorted, population, keys, workspace,
                                   [cancelled] { return *cancelled != 0; });
        } else {
            cost = RouteDecoder::price(Team{}, costs, sorted);
        }
        if (Team::isLeader()) population.costs[slot] = cost;
    }
}

}  // namespace

BroodPricer decodeOnCuda(const RouteDecoder& decoder, Device& device, const std::stop_token& cancel) {
    const std::size_t keyBytes = routeStride(decoder.model.size) * sizeof(SortKey);
    const std::size_t sharedBytes = keyBytes <= kMostSharedBytes ? keyBytes : 0;
    Scratch scratch{nullptr, decoder.workspaceBytes(), keyBytes - sharedBytes};
    const std::size_t each = scratch.workspaceBytes + scratch.keyBytes;
    const auto wanted = static_cast<std::size_t>(device.info().units * (decoder.searchesLocally ? 4 : 8));
    const auto mostBlocks = static_cast<int>(std::min(wanted, kMostScratchBytes / (each + 1) + 1));
    scratch.memory = device.allocate<std::byte>(mostBlocks * each);
    const auto flag = decoder.searchesLocally ? std::make_shared<CancelFlag>(cancel) : nullptr;

    return [=, &gpu = dynamic_cast<CudaDevice&>(device)](const Population& population, OffspringRange brood) {
        const int blocks = std::min(mostBlocks, population.islands * (brood.end - brood.first));
        const volatile int* cancelled = flag ? flag->word() : nullptr;
        decoder.model.visit([&]<class Costs>(const Costs& costs) {
            auto* kernel = decoder.searchesLocally ? decodeKernel<Costs, true> : decodeKernel<Costs, false>;
            gpu.run("decode", [&](cudaStream_t stream) {
                kernel<<<blocks, kThreads, sharedBytes, stream>>>(decoder, costs, population, brood, scratch,
                                                                  cancelled);
            });
        });
    };
}

}  // namespace heuriscope
