#include <algorithm>
#include <bit>

#include "engine/population/backends/cuda_ranking.hpp"
#include "engine/population/backends/evolution_backend.hpp"
#include "engine/population/backends/formula_kernel.hpp"
#include "engine/population/backends/launch_shape.hpp"
#include "engine/population/backends/population_ops.hpp"
#include "engine/population/evaluators/function_evaluator.hpp"

namespace heuriscope {
namespace {

constexpr int kComparisonsPerThread = 8;

int ceilingOf(std::int64_t count, std::int64_t each) {
    return static_cast<int>((count + each - 1) / each);
}

class CudaEvolutionBackend final : public EvolutionBackend {
public:
    explicit CudaEvolutionBackend(BackendConfig config)
        : gpu_(dynamic_cast<CudaDevice&>(config.device)),
          population_(config.population),
          statistics_(config.statistics),
          variation_(std::move(config.variation)),
          evaluator_(config.evaluator),
          function_(functionOf(evaluator_)) {
        chooseKernel();
        launch_.barriers = gpu_.allocate<unsigned>(barrierCounters());
        shapeLaunches();
    }

    void adopt(const Population& population, Variation variation) override {
        population_ = population;
        variation_ = std::move(variation);
        shapeLaunches();
    }

    void generate(OffspringRange range) override {
        constexpr int kWaves = 4;
        if (range.first == 0 && population_.islandStateBytes > 0) tell(range.generation);
        const int members = range.end - range.first;
        const int rounds = ceilingOf(ceilingOf(members, groups()),
                                     std::max(kWaves * residentBlocks_ / population_.islands, 1));
        EvolveLaunch launch = launch_;
        launch.range = range;
        launch.membersPerBlock = rounds * groups();
        enqueue("offspring", launch, ceilingOf(members, launch.membersPerBlock));
        if (function_ != nullptr) return;
        evaluate(population_.batchOf(range));
        if (population_.policy.replacement != Replacement::always)
            runOnCuda(gpu_, SelectSurvivors{population_, range});
    }

    void conclude(std::int64_t generation, int logRow) override { ranking_->conclude(generation, logRow); }
    void rank(std::int64_t generation) override { ranking_->rank(generation); }

    void evolve(std::int64_t first, int generations, int firstLogRow) override {
        if (!canStayResident()) return evolveStepwise(population_.size, first, generations, firstLogRow);
        const int blocks = residentBlocksPerIsland();
        EvolveLaunch launch = launch_;
        launch.range = {first, 0, population_.size};
        launch.generations = generations;
        launch.tells = true;
        launch.firstLogRow = firstLogRow;
        launch.membersPerBlock = ceilingOf(population_.size, blocks);
        const auto lanesEach = static_cast<unsigned>(kEvolveThreads / launch.membersPerBlock);
        launch.lanesToRank = std::clamp(static_cast<int>(std::bit_floor(lanesEach)), 1, kLanesOfWarp);
        enqueue("evolve", launch,
                blocks == 1 ? 1 : ceilingOf(population_.size, launch.membersPerBlock) + kStatisticsBlocks);
    }

private:
    [[nodiscard]] int groups() const { return kEvolveThreads / launch_.lanesPerChild; }
    [[nodiscard]] bool ranks() const { return population_.policy.ranking != Ranking::none; }
    [[nodiscard]] std::size_t barrierCounters() const {
        return static_cast<std::size_t>(population_.islands) * kBarrierStride;
    }
    [[nodiscard]] bool canStayResident() const {
        return function_ != nullptr && population_.size <= kLargestSmallIsland;
    }

    void tell(std::int64_t generation) {
        EvolveLaunch launch = launch_;
        launch.range = {generation, 0, 0};
        launch.tells = true;
        enqueue("tell", launch, 1);
    }

    void evaluate(const GeneBatch& batch) {
        if (evaluator_.runsOnGpu()) return evaluator_.evaluate(batch);
        auto rows = gpu_.download("copy population", batch.rows,
                                  static_cast<std::size_t>(batch.count) * batch.rowBytes);
        auto costs = gpu_.download("copy population", batch.costs, batch.count);
        evaluator_.evaluate({population_, batch.count, rows.data(), costs.data()});
        gpu_.overwrite("upload costs", batch.costs, costs);
        if (evaluator_.writesGenes()) gpu_.overwrite("upload population", batch.rows, rows);
    }

    void chooseKernel() {
        if (function_ != nullptr && function_->formula() != nullptr) {
            const int architecture = 10 * gpu_.attribute(cudaDevAttrComputeCapabilityMajor) +
                                     gpu_.attribute(cudaDevAttrComputeCapabilityMinor);
            compiled_ = loadKernel(compileKernel(
                formulaKernel(*function_->formula(), variation_.source, population_.inDouble, architecture)));
            kernel_ = compiled_.get();
            if (const std::vector<double>& data = function_->formula()->data; !data.empty())
                launch_.formulaData = gpu_.upload("upload data", data);
            return;
        }
        kernel_ = variation_.kernel(population_.inDouble, function_ == nullptr);
        if (function_ != nullptr) launch_.function = function_->functionName().facts->function;
    }

    void shapeLaunches() {
        if (!ranking_ || !ranking_->adopt(population_)) ranking_.emplace(gpu_, population_, statistics_);
        const int rows =
            function_ != nullptr && function_->formula() != nullptr ? function_->formula()->rows : 0;
        launch_.lanesPerChild = fewestLanesFor(std::max(population_.genes, rows));
        // While the card has threads to spare, an individual may as well have them.
        while (launch_.lanesPerChild < kLanesOfWarp &&
               2 * launch_.lanesPerChild <= gpu_.info().units * kEvolveThreads / population_.count())
            launch_.lanesPerChild *= 2;
        if (function_ != nullptr) sharedBytes_ = shareOutSharedMemory(population_, launch_);
        checkCuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&residentBlocks_, kernel_, kEvolveThreads,
                                                                sharedBytes_),
                  "sizing the launch");
        residentBlocks_ *= gpu_.info().units;
    }

    /// The blocks that share an island's members. Several need those for the statistics beside them, and all
    /// must be resident.
    [[nodiscard]] int residentBlocksPerIsland() const {
        const std::int64_t size = population_.size;
        const int toRank =
            std::min(ceilingOf(size * size, std::int64_t{kEvolveThreads} * kComparisonsPerThread),
                     ceilingOf(size * kLanesOfWarp, kEvolveThreads));
        const int wanted = std::max(ceilingOf(size, groups()), ranks() ? toRank : 1);
        const int blocks = std::min(wanted, residentBlocks_ / population_.islands - kStatisticsBlocks);
        return blocks > 2 ? blocks : 1;  // Two would gain less than meeting costs.
    }

    void enqueue(std::string_view name, EvolveLaunch launch, int blocksPerIsland) {
        const dim3 grid(blocksPerIsland, population_.islands);
        void* arguments[] = {&population_, &statistics_, const_cast<void*>(variation_.rule.get()), &launch};
        gpu_.run(name, [&](cudaStream_t stream) {
            if (launch.generations == 0 || blocksPerIsland == 1)
                return checkCuda(
                    cudaLaunchKernel(kernel_, grid, kEvolveThreads, arguments, sharedBytes_, stream), name);
            checkCuda(cudaMemsetAsync(launch.barriers, 0, barrierCounters() * sizeof(unsigned), stream),
                      name);
            checkCuda(
                cudaLaunchCooperativeKernel(kernel_, grid, kEvolveThreads, arguments, sharedBytes_, stream),
                name);
        });
    }

    CudaDevice& gpu_;
    Population population_;
    IslandStatistics statistics_;
    Variation variation_;
    Evaluator& evaluator_;
    const FunctionProblem* function_;  ///< If the kernel evaluates it itself.
    std::optional<CudaRanking> ranking_;
    std::shared_ptr<const void> compiled_;
    const void* kernel_ = nullptr;
    EvolveLaunch launch_;
    int sharedBytes_ = 0;
    int residentBlocks_ = 0;
};

}  // namespace

std::unique_ptr<EvolutionBackend> makeCudaBackend(BackendConfig config) {
    return std::make_unique<CudaEvolutionBackend>(std::move(config));
}

void launchBatch(Device& device, const void* kernel, std::span<const BatchItem> items, int sharedBytes) {
    const BatchItem* first = items.data();
    void* arguments[] = {static_cast<void*>(&first)};
    const dim3 grid(1, 1, static_cast<unsigned>(items.size()));
    dynamic_cast<CudaDevice&>(device).run("evolve", [&](cudaStream_t stream) {
        checkCuda(cudaLaunchKernel(kernel, grid, kEvolveThreads, arguments, sharedBytes, stream), "evolve");
    });
}

}  // namespace heuriscope
