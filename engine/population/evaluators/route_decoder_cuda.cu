// One thread block for each individual: it sorts the keys, then evaluates or improves their route.
#include <algorithm>
#include <optional>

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
                 const __grid_constant__ GeneBatch batch, Scratch scratch, const volatile int* cancelled) {
    extern __shared__ SortKey sharedKeys[];
    std::byte* const workspace = scratch.memory + blockIdx.x * (scratch.workspaceBytes + scratch.keyBytes);
    SortKey* const sorted =
        scratch.keyBytes > 0 ? reinterpret_cast<SortKey*>(workspace + scratch.workspaceBytes) : sharedKeys;
    for (int at = static_cast<int>(blockIdx.x); at < batch.count; at += static_cast<int>(gridDim.x)) {
        if (!batch.needsCost(at)) continue;
        std::byte* const keys = batch.row(at);
        Team::forEach(0, batch.genes,
                      [&](int index) { sorted[index] = sortKeyOf(batch.gene(keys, index), index); });
        // Two copies, so that the compiler knows which memory each works in.
        if (scratch.keyBytes > 0) {
            sortInBlock(sorted, batch.genes);
        } else {
            sortInBlock(sharedKeys, batch.genes);
        }
        Cost cost = 0;
        if constexpr (kSearchesLocally) {
            cost = decoder.improve(Team{}, costs, sorted, batch, keys, workspace,
                                   [cancelled] { return *cancelled != 0; });
        } else {
            cost = RouteDecoder::costOf(Team{}, costs, sorted);
        }
        if (Team::isLeader()) batch.costs[at] = cost;
    }
}

class CudaRouteEvaluator final : public Evaluator {
public:
    CudaRouteEvaluator(const RouteDecoder& decoder, CudaDevice& gpu, const std::stop_token& cancel)
        : decoder_(decoder), gpu_(gpu) {
        const std::size_t keyBytes = routeStride(decoder.model.size) * sizeof(SortKey);
        sharedBytes_ = keyBytes <= kMostSharedBytes ? keyBytes : 0;
        scratch_ = {nullptr, decoder.workspaceBytes(), keyBytes - sharedBytes_};
        const std::size_t each = scratch_.workspaceBytes + scratch_.keyBytes;
        const auto wanted = static_cast<std::size_t>(gpu.info().units * (decoder.searchesLocally ? 4 : 8));
        mostBlocks_ = static_cast<int>(std::min(wanted, kMostScratchBytes / (each + 1) + 1));
        scratch_.memory = gpu.allocate<std::byte>(mostBlocks_ * each);
        if (decoder.searchesLocally) flag_.emplace(cancel);
    }

    [[nodiscard]] bool runsOnGpu() const override { return true; }

    void evaluate(const GeneBatch& batch) override {
        const int blocks = std::min(mostBlocks_, batch.count);
        const volatile int* cancelled = flag_ ? flag_->word() : nullptr;
        decoder_.model.visit([&]<class Costs>(const Costs& costs) {
            auto* kernel = decoder_.searchesLocally ? decodeKernel<Costs, true> : decodeKernel<Costs, false>;
            gpu_.run("decode", [&](cudaStream_t stream) {
                kernel<<<blocks, kThreads, sharedBytes_, stream>>>(decoder_, costs, batch, scratch_,
                                                                   cancelled);
            });
        });
    }

private:
    RouteDecoder decoder_;
    CudaDevice& gpu_;
    std::size_t sharedBytes_ = 0;
    Scratch scratch_;
    int mostBlocks_ = 0;
    std::optional<CancelFlag> flag_;
};

}  // namespace

std::unique_ptr<Evaluator> makeCudaRouteEvaluator(const RouteDecoder& decoder, Device& device,
                                                  const std::stop_token& cancel) {
    return std::make_unique<CudaRouteEvaluator>(decoder, dynamic_cast<CudaDevice&>(device), cancel);
}

}  // namespace heuriscope
