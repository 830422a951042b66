#include <algorithm>
#include <atomic>

#include "engine/device/cpu_device.hpp"
#include "engine/device/solo_team.hpp"
#include "engine/population/backends/evolution_backend.hpp"

namespace heuriscope {
namespace {

// With less than this for each, threads lose more by passing rows between their caches than they gain.
constexpr int kFewestGenesPerThread = 1 << 15;
// What an individual costs besides its genes, counted in genes.
constexpr int kOverheadGenes = 24;
constexpr int kTasksPerThread = 8;
// With more, each thread reads too small a share of the parents to gain by fetching them all.
constexpr int kMostThreadsToSweep = 4;

template <class Real>
RowPricer functionPricer(const FunctionProblem& function, const std::stop_token& cancel) {
    if (function.formula() != nullptr) {
        return [function, cancel](const Population& /*population*/, std::byte* genes) {
            if (cancel.stop_requested()) return kInfiniteCost;
            return costOfReal(evaluateFormula(*function.formula(), reinterpret_cast<const Real*>(genes)));
        };
    }
    return [kind = function.functionName().facts->function](const Population& population, std::byte* genes) {
        const GenerationContext<Real> context(population, population.constants, 0, 0, false);
        return vectorised([&] {
            return TestFunctionPrice{kind}(SoloLanes{}, context, reinterpret_cast<const Real*>(genes));
        });
    };
}

class CpuEvolutionBackend final : public EvolutionBackend {
public:
    explicit CpuEvolutionBackend(BackendConfig stock)
        : cpu_(dynamic_cast<CpuDevice&>(stock.device)),
          population_(stock.population),
          statistics_(stock.statistics),
          variation_(std::move(stock.breeding)),
          pricer_(std::move(stock.pricing.onCpu)) {
        const auto& function = stock.pricing.function;
        if (!function) return;
        pricer_ = (population_.inDouble ? functionPricer<double>
                                        : functionPricer<float>)(*function, stock.pricing.cancel);
        // A formula or a decoder may be slow however few its genes.
        if (function->formula() == nullptr)
            fewestPerThread_ = kFewestGenesPerThread / (population_.genes + kOverheadGenes) + 1;
    }

    void breed(OffspringRange brood) override {
        cpu_.run("breed", 1, [&](int) { breedOnAllThreads(brood); });
    }

    void conclude(std::int64_t generation, int logRow) override {
        cpu_.run("rank", population_.islands,
                 [&](int island) { concludeIsland(island, generation, logRow); });
    }

    void evolve(std::int64_t first, int generations, int firstLogRow) override {
        const int threads = cpu_.info().units;
        const int islands = population_.islands;
        if (islands % threads == 0 || islands > kTasksPerThread * threads) {
            return cpu_.run("evolve", islands, [&](int island) {
                for (int step = 0; step < generations; ++step) {
                    breedIsland(island, {first + step, 0, population_.size});
                    concludeIsland(island, first + step, firstLogRow + step);
                }
            });
        }
        cpu_.run("evolve", 1, [&](int) {
            for (int step = 0; step < generations; ++step) {
                breedOnAllThreads({first + step, 0, population_.size});
                parallelFor(threads, islands,
                            [&](int island) { concludeIsland(island, first + step, firstLogRow + step); });
            }
        });
    }

    void rank(std::int64_t generation) override {
        cpu_.run("rank", population_.islands, [&](int island) { rankIsland(island, generation); });
    }

    void adopt(const Population& population, Variation breeding) override {
        population_ = population;
        variation_ = std::move(breeding);
    }

private:
    void breedIsland(int island, OffspringRange brood) const {
        variation_.breedOnCpu(variation_.rule.get(), population_, island, brood, pricer_);
    }

    void breedOnAllThreads(OffspringRange brood) const {
        const int members = brood.end - brood.first;
        const int threads =
            std::clamp(members * population_.islands / fewestPerThread_, 1, cpu_.info().units);
        const int tasksEach = std::min(members, kTasksPerThread * threads);
        const auto boundary = [&](int task) {
            return brood.first + static_cast<int>(std::int64_t{members} * task / tasksEach);
        };
        std::atomic<int> next = 0;
        parallelFor(threads, threads, [&](int) {
            if (threads > 1 && threads <= kMostThreadsToSweep && members == population_.size)
                fetchParents(brood.generation);
            for (int task = next++; task < population_.islands * tasksEach; task = next++)
                breedIsland(task / tasksEach,
                            {brood.generation, boundary(task % tasksEach), boundary(task % tasksEach + 1)});
        });
    }

    /// Parents that another core bred come far sooner in one sweep than row by row, as each is needed.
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
        const Tally all = statistics_.noteCosts(SoloTeam{}, population_, island, generation, logRow);
        statistics_.noteDiversity(SoloTeam{}, population_, island, generation, logRow);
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
    RowPricer pricer_;
    int fewestPerThread_ = 1;
};

}  // namespace

std::unique_ptr<EvolutionBackend> makeCpuBackend(BackendConfig stock) {
    return std::make_unique<CpuEvolutionBackend>(std::move(stock));
}

}  // namespace heuriscope
