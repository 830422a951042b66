#include <algorithm>
#include <bit>

#include "engine/population/backends/cuda_ranking.hpp"
#include "engine/population/backends/evolution_backend.hpp"
#include "engine/population/backends/formula_kernel.hpp"
#include "engine/population/backends/population_ops.hpp"
#include "engine/population/islands/layout.hpp"

namespace heuriscope {
namespace {

constexpr int kComparisonsPerThread = 8;

int ceilingOf(std::int64_t count, std::int64_t each) {
    return static_cast<int>((count + each - 1) / each);
}

class CudaEvolutionBackend final : public EvolutionBackend {
public:
    explicit CudaEvolutionBackend(BackendConfig stock)
        : gpu_(dynamic_cast<CudaDevice&>(stock.device)),
          population_(stock.population),
          statistics_(stock.statistics),
          variation_(std::move(stock.breeding)),
          pricing_(std::move(stock.pricing)) {
        chooseKernel();
        shift_.barriers = gpu_.allocate<unsigned>(barrierCounters());
        shapeLaunches();
    }

    void adopt(const Population& population, Variation breeding) override {
        population_ = population;
        variation_ = std::move(breeding);
        shapeLaunches();
    }

    void breed(OffspringRange brood) override {
        constexpr int kWaves = 4;
        const int members = brood.end - brood.first;
        const int rounds = ceilingOf(ceilingOf(members, groups()),
                                     std::max(kWaves * residentBlocks_ / population_.islands, 1));
        EvolveLaunch shift = shift_;
        shift.brood = brood;
        shift.membersPerBlock = rounds * groups();
        launch("breed", shift, ceilingOf(members, shift.membersPerBlock));
        if (pricing_.function) return;
        pricing_.onGpu(population_, brood);
        if (population_.policy.replacement != Replacement::always)
            runOnCuda(gpu_, Settle{population_, brood});
    }

    void conclude(std::int64_t generation, int logRow) override { census_->conclude(generation, logRow); }
    void rank(std::int64_t generation) override { census_->rank(generation); }

    void evolve(std::int64_t first, int generations, int firstLogRow) override {
        if (!canStayResident()) {
            for (int step = 0; step < generations; ++step) {
                breed({first + step, 0, population_.size});
                conclude(first + step, firstLogRow + step);
            }
            return;
        }
        const int workers = residentWorkers();
        EvolveLaunch shift = shift_;
        shift.brood = {first, 0, population_.size};
        shift.generations = generations;
        shift.firstLogRow = firstLogRow;
        shift.membersPerBlock = ceilingOf(population_.size, workers);
        const auto lanesEach = static_cast<unsigned>(kEvolveThreads / shift.membersPerBlock);
        shift.lanesToRank = std::clamp(static_cast<int>(std::bit_floor(lanesEach)), 1, kLanesOfWarp);
        launch("evolve", shift,
               workers == 1 ? 1 : ceilingOf(population_.size, shift.membersPerBlock) + kNoteBlocks);
    }

private:
    [[nodiscard]] int groups() const { return kEvolveThreads / shift_.lanesToBreed; }
    [[nodiscard]] bool ranks() const { return population_.policy.ranking != Ranking::none; }
    [[nodiscard]] std::size_t barrierCounters() const {
        return static_cast<std::size_t>(population_.islands) * kBarrierStride;
    }
    [[nodiscard]] bool canStayResident() const {
        return pricing_.function && population_.size <= kLargestSmallIsland;
    }

    void chooseKernel() {
        const auto& function = pricing_.function;
        if (function && function->formula() != nullptr) {
            const int architecture = 10 * gpu_.attribute(cudaDevAttrComputeCapabilityMajor) +
                                     gpu_.attribute(cudaDevAttrComputeCapabilityMinor);
            compiled_ = loadKernel(compileKernel(
                formulaKernel(*function->formula(), variation_.source, population_.inDouble, architecture)));
            kernel_ = compiled_.get();
            return;
        }
        kernel_ = variation_.kernel(population_.inDouble, !function);
        if (function) shift_.function = function->functionName().facts->function;
    }

    void shapeLaunches() {
        census_.emplace(gpu_, population_, statistics_);
        shift_.lanesToBreed = fewestLanesFor(population_.genes);
        // While the card has threads to spare, an individual may as well have them.
        while (shift_.lanesToBreed < kLanesOfWarp &&
               2 * shift_.lanesToBreed <= gpu_.info().units * kEvolveThreads / population_.count())
            shift_.lanesToBreed *= 2;
        if (pricing_.function) sharedBytes_ = shareOutSharedMemory(population_, shift_);
        checkCuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&residentBlocks_, kernel_, kEvolveThreads,
                                                                sharedBytes_),
                  "sizing the launch");
        residentBlocks_ *= gpu_.info().units;
    }

    /// The blocks that share an island's members. Several need those that take notes beside them, and all
    /// must be resident.
    [[nodiscard]] int residentWorkers() const {
        const std::int64_t size = population_.size;
        const int toRank =
            std::min(ceilingOf(size * size, std::int64_t{kEvolveThreads} * kComparisonsPerThread),
                     ceilingOf(size * kLanesOfWarp, kEvolveThreads));
        const int wanted = std::max(ceilingOf(size, groups()), ranks() ? toRank : 1);
        const int workers = std::min(wanted, residentBlocks_ / population_.islands - kNoteBlocks);
        return workers > 2 ? workers : 1;  // Two would gain less than meeting costs.
    }

    void launch(std::string_view name, EvolveLaunch shift, int crew) {
        const dim3 grid(crew, population_.islands);
        void* arguments[] = {&population_, &statistics_, const_cast<void*>(variation_.rule.get()), &shift};
        gpu_.run(name, [&](cudaStream_t stream) {
            if (shift.generations == 0 || crew == 1)
                return checkCuda(
                    cudaLaunchKernel(kernel_, grid, kEvolveThreads, arguments, sharedBytes_, stream), name);
            checkCuda(cudaMemsetAsync(shift.barriers, 0, barrierCounters() * sizeof(unsigned), stream), name);
            checkCuda(
                cudaLaunchCooperativeKernel(kernel_, grid, kEvolveThreads, arguments, sharedBytes_, stream),
                name);
        });
    }

    CudaDevice& gpu_;
    Population population_;
    IslandStatistics statistics_;
    Variation variation_;
    Evaluator pricing_;
    std::optional<CudaRanking> census_;
    std::shared_ptr<const void> compiled_;
    const void* kernel_ = nullptr;
    EvolveLaunch shift_;
    int sharedBytes_ = 0;
    int residentBlocks_ = 0;
};

}  // namespace

std::unique_ptr<EvolutionBackend> makeCudaBackend(BackendConfig stock) {
    return std::make_unique<CudaEvolutionBackend>(std::move(stock));
}

void launchBatch(Device& device, const void* kernel, std::span<const BatchItem> entrants, int sharedBytes) {
    const BatchItem* first = entrants.data();
    void* arguments[] = {static_cast<void*>(&first)};
    const dim3 grid(1, 1, static_cast<unsigned>(entrants.size()));
    dynamic_cast<CudaDevice&>(device).run("evolve", [&](cudaStream_t stream) {
        checkCuda(cudaLaunchKernel(kernel, grid, kEvolveThreads, arguments, sharedBytes, stream), "evolve");
    });
}

}  // namespace heuriscope
