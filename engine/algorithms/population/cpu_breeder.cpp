#include <algorithm>

#include "engine/algorithms/population/breeder.hpp"
#include "engine/device/cpu_device.hpp"
#include "engine/device/solo_team.hpp"

namespace heuriscope {
namespace {

// With less than this for each, threads lose more by passing rows between their caches than they gain.
constexpr int kFewestGenesPerTask = 1 << 15;
// What an individual costs besides its genes, counted in genes.
constexpr int kOverheadGenes = 24;
constexpr int kTasksPerThread = 8;

template <class Real>
RowPricer functionPricer(const FunctionProblem& function) {
    if (function.formula() != nullptr) {
        return [function](const Population& /*population*/, std::byte* genes) {
            return costOfReal(evaluateFormula(*function.formula(), reinterpret_cast<const Real*>(genes)));
        };
    }
    return [kind = function.name().facts->function](const Population& population, std::byte* genes) {
        const Nursery<Real> nursery(population, population.constants, 0, 0, false);
        return vectorised([&] {
            return TestFunctionPrice{kind}(SoloLanes{}, nursery, reinterpret_cast<const Real*>(genes));
        });
    };
}

class CpuBreeder final : public Breeder {
public:
    explicit CpuBreeder(Stock stock)
        : cpu_(dynamic_cast<CpuDevice&>(stock.device)),
          population_(stock.population),
          ledger_(stock.ledger),
          breeding_(std::move(stock.breeding)),
          pricer_(std::move(stock.pricing.onCpu)) {
        const auto& function = stock.pricing.function;
        if (!function) return;
        pricer_ = population_.inDouble ? functionPricer<double>(*function) : functionPricer<float>(*function);
        // A formula or a decoder may be slow however few its genes.
        if (function->formula() == nullptr)
            fewestPerTask_ = kFewestGenesPerTask / (population_.genes + kOverheadGenes) + 1;
    }

    void breed(Brood brood) override {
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

private:
    void breedIsland(int island, Brood brood) const {
        breeding_.breedOnCpu(breeding_.rule.get(), population_, island, brood, pricer_);
    }

    void breedOnAllThreads(Brood brood) const {
        const int threads = cpu_.info().units;
        const int members = brood.end - brood.first;
        // A multiple of the threads where there are enough, so that none is left with the last task alone.
        const int most = std::clamp(members / fewestPerTask_, 1, kTasksPerThread * threads);
        const int tasks = most > threads ? most / threads * threads : most;
        const auto boundary = [&](int task) {
            return brood.first + static_cast<int>(std::int64_t{members} * task / tasks);
        };
        parallelFor(threads, population_.islands * tasks, [&](int task) {
            breedIsland(task / tasks, {brood.generation, boundary(task % tasks), boundary(task % tasks + 1)});
        });
    }

    void concludeIsland(int island, std::int64_t generation, int logRow) const {
        const Tally all = ledger_.noteCosts(SoloTeam{}, population_, island, generation, logRow);
        ledger_.noteDiversity(SoloTeam{}, population_, island, generation, logRow);
        if (population_.regime.ranking == Ranking::leader) population_.orderOf(island)[0] = all.leader;
        if (population_.regime.ranking == Ranking::all) rankIsland(island, generation);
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
    Ledger ledger_;
    Breeding breeding_;
    RowPricer pricer_;
    int fewestPerTask_ = 1;
};

}  // namespace

std::unique_ptr<Breeder> makeCpuBreeder(Stock stock) {
    return std::make_unique<CpuBreeder>(std::move(stock));
}

}  // namespace heuriscope
