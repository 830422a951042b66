#include <algorithm>
#include <optional>

#include "engine/device/cpu_device.hpp"
#include "engine/device/solo_team.hpp"
#include "engine/device/thread_count.hpp"
#include "engine/population/backends/evolution_backend.hpp"
#include "engine/population/backends/population_ops.hpp"
#include "engine/population/evaluators/function_evaluator.hpp"

namespace heuriscope {
namespace {

// A first guess of what is worth a thread, before ThreadCount has timed any.
constexpr int kGenesPerThread = 1 << 13;
// What an individual costs besides its genes, counted in genes.
constexpr int kOverheadGenes = 24;
// What a gene costs on a BBOB function, counted in those of the other test functions.
constexpr int kBbobGenes = 8;
constexpr int kTasksPerThread = 8;
// With more, each thread reads too small a share of the parents to gain by fetching them all.
constexpr int kMostThreadsToSweep = 4;

class CpuEvolutionBackend final : public EvolutionBackend {
public:
    explicit CpuEvolutionBackend(BackendConfig config)
        : cpu_(dynamic_cast<CpuDevice&>(config.device)),
          population_(config.population),
          statistics_(config.statistics),
          variation_(std::move(config.variation)),
          evaluator_(config.evaluator),
          rowEvaluator_(dynamic_cast<const RowEvaluator*>(&evaluator_)),
          threads_(firstThreads(), cpu_.info().units) {}

    void generate(OffspringRange range) override {
        const auto began = Clock::now();
        cpu_.run("offspring", 1, [&](int) { generateOnAllThreads(range); });
        if (range.end - range.first == population_.size) threads_.observe(secondsSince(began));
        if (rowEvaluator_ != nullptr) return;
        cpu_.run("evaluate", 1, [&](int) { evaluator_.evaluate(population_.batchOf(range)); });
        if (population_.policy.replacement != Replacement::always)
            runOnCpu(cpu_, SelectSurvivors{population_, range});
    }

    void conclude(std::int64_t generation, int logRow) override {
        cpu_.run("rank", population_.islands,
                 [&](int island) { concludeIsland(island, generation, logRow); });
    }

    void evolve(std::int64_t first, int generations, int firstLogRow) override {
        if (rowEvaluator_ == nullptr)
            return evolveStepwise(population_.size, first, generations, firstLogRow);
        const int threads = cpu_.info().units;
        const int islands = population_.islands;
        if (islands % threads == 0 || islands > kTasksPerThread * threads) {
            return cpu_.run("evolve", islands, [&](int island) {
                for (int step = 0; step < generations; ++step) {
                    tellIsland(island, first + step);
                    generateIsland(island, {first + step, 0, population_.size});
                    concludeIsland(island, first + step, firstLogRow + step);
                }
            });
        }
        cpu_.run("evolve", 1, [&](int) {
            for (int step = 0; step < generations; ++step) {
                const auto began = Clock::now();
                generateOnAllThreads({first + step, 0, population_.size},
                                     step > 0 ? std::optional(firstLogRow + step - 1) : std::nullopt);
                if (ranks()) {
                    parallelFor(threads_.threads(), islands,
                                [&](int island) { recordAndRank(island, first + step, firstLogRow + step); });
                }
                threads_.observe(secondsSince(began));
            }
            if (generations > 0) recordRest(first + generations - 1, firstLogRow + generations - 1);
        });
    }

    void rank(std::int64_t generation) override {
        cpu_.run("rank", population_.islands, [&](int island) { rankIsland(island, generation); });
    }

    void adopt(const Population& population, Variation variation) override {
        population_ = population;
        variation_ = std::move(variation);
    }

private:
    [[nodiscard]] int firstThreads() const {
        const FunctionProblem* function = functionOf(evaluator_);
        // A formula or a decoder may be slow however few its genes.
        if (rowEvaluator_ != nullptr && (function == nullptr || function->formula() != nullptr))
            return population_.count();
        const int load =
            population_.genes * (function != nullptr && function->bbob() != nullptr ? kBbobGenes : 1);
        return population_.count() / (kGenesPerThread / (load + kOverheadGenes) + 1);
    }

    [[nodiscard]] bool ranks() const { return population_.policy.ranking != Ranking::none; }

    /// What the next generation does not wait for, and so can be recorded beside it.
    void recordRest(std::int64_t generation, int logRow) const {
        for (int island = 0; island < population_.islands; ++island) {
            if (!ranks()) recordAndRank(island, generation, logRow);
            recordDiversity(island, generation, logRow);
        }
    }

    void tellIsland(int island, std::int64_t generation) const {
        if (variation_.tellOnCpu != nullptr)
            variation_.tellOnCpu(variation_.rule.get(), population_, island, generation);
    }

    void generateIsland(int island, OffspringRange range) const {
        variation_.generateOnCpu(variation_.rule.get(), population_, island, range, rowEvaluator_);
    }

    /// Each thread begins with the same part of the population in every generation, which its cache still
    /// holds. With `parentsRow`, the rest of the parents' statistics go into that row of the log meanwhile.
    void generateOnAllThreads(OffspringRange range, std::optional<int> parentsRow = {}) const {
        for (int island = 0; range.first == 0 && island < population_.islands; ++island)
            tellIsland(island, range.generation);
        const int members = range.end - range.first;
        const std::int64_t all = std::int64_t{members} * population_.islands;
        const int threads = threads_.threads();
        const int parts = threads > 1 ? kTasksPerThread * threads : 1;
        const bool sweeps = threads > 1 && threads <= kMostThreadsToSweep && members == population_.size;
        parallelFor(threads, 1 + parts, [&](int task) {
            if (task == 0 && parentsRow) recordRest(range.generation - 1, *parentsRow);
            if (task-- == 0) return;
            if (sweeps && task < threads) fetchParents(range.generation);
            const int part = task % threads * (parts / threads) + task / threads;
            const std::int64_t end = all * (part + 1) / parts;
            for (std::int64_t at = all * part / parts; at < end;) {
                const auto member = static_cast<int>(at % members);
                const auto count = static_cast<int>(std::min<std::int64_t>(end - at, members - member));
                generateIsland(static_cast<int>(at / members),
                               {range.generation, range.first + member, range.first + member + count});
                at += count;
            }
        });
    }

    /// Parents that another core made come far sooner in one sweep than row by row, as each is needed.
    void fetchParents(std::int64_t generation) const {
        constexpr std::size_t kCacheLine = 64;
        constexpr std::size_t kMostBytes = 1 << 20;
        const volatile std::byte* rows = population_.row(population_.slot(generation + 1, 0));
        const std::size_t bytes = static_cast<std::size_t>(population_.count()) * population_.rowBytes;
        if (bytes > kMostBytes) return;
        for (std::size_t at = 0; at < bytes; at += kCacheLine)
            [[maybe_unused]] const std::byte fetched = rows[at];
    }

    void concludeIsland(int island, std::int64_t generation, int logRow) const {
        recordAndRank(island, generation, logRow);
        recordDiversity(island, generation, logRow);
    }

    void recordDiversity(int island, std::int64_t generation, int logRow) const {
        statistics_.recordDiversity(SoloTeam{}, population_, island, generation, logRow);
    }

    void recordAndRank(int island, std::int64_t generation, int logRow) const {
        const Tally all = statistics_.recordCosts(SoloTeam{}, population_, island, generation, logRow);
        if (population_.policy.ranking == Ranking::leader) population_.orderOf(island)[0] = all.leader;
        if (population_.policy.ranking == Ranking::all) rankIsland(island, generation);
    }

    void rankIsland(int island, std::int64_t generation) const {
        const Cost* costs = population_.costs + population_.slot(generation, island);
        std::vector<std::pair<Cost, int>> ranked(population_.size);
        for (int member = 0; member < population_.size; ++member) ranked[member] = {costs[member], member};
        std::sort(ranked.begin(), ranked.end());
        std::ranges::transform(ranked, population_.orderOf(island), &std::pair<Cost, int>::second);
    }

    CpuDevice& cpu_;
    Population population_;
    IslandStatistics statistics_;
    Variation variation_;
    Evaluator& evaluator_;
    const RowEvaluator* rowEvaluator_;  ///< Null if the evaluator takes only batches.
    ThreadCount threads_;
};

}  // namespace

std::unique_ptr<EvolutionBackend> makeCpuBackend(BackendConfig config) {
    return std::make_unique<CpuEvolutionBackend>(std::move(config));
}

}  // namespace heuriscope
