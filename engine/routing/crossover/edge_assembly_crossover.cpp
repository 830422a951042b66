#include <algorithm>
#include <utility>

#include "engine/routing/construction.hpp"
#include "engine/routing/crossover/assembler.hpp"
#include "engine/routing/crossover/edge_frequencies.hpp"
#include "engine/routing/crossover/recombiner.hpp"

namespace heuriscope {
namespace {

constexpr int kOffspring = 30;
// Taking several AB-cycles at once spends diversity, but a large instance would need too many rounds.
constexpr int kCitiesPerExtraCycle = 6'000;
constexpr int kCitiesPerThreadAndPart = 60'000;
constexpr int kFewestStalledRounds = 20;

/// The edges that only the first tour has.
std::vector<Edge> edgesOnlyIn(const Links& tour, const Links& other) {
    std::vector<Edge> edges;
    for (City city = 0; city < std::ssize(tour); ++city) {
        for (const City end : tour[city].ends) {
            if (!other[city].has(end) && end > city) edges.push_back({city, end});
        }
    }
    return edges;
}

/// EAX. The population stands in a random ring. Each parent A is crossed with the next, B, giving one
/// offspring for each of some AB-cycles. The one with the highest gain / (edge entropy lost) replaces A.
class EdgeAssemblyCrossover final : public Recombiner {
public:
    EdgeAssemblyCrossover(const CrossoverContext& context, std::uint64_t seed)
        : context_(context), seed_(seed) {}

    void begin(std::vector<Tour> routes, const std::vector<Cost>& costs, std::int64_t iteration) override {
        population_ = std::move(routes);
        iteration_ = iteration;
        done_ = 0;
        RandomStream random = streamOf(count());
        ring_ = randomTour(count(), random);
        if (!frequencies_) {
            frequencies_.emplace(size(), count());
            links_.assign(count(), Links(size()));
        }
        if (hasConverged()) progress_ = {};
        const auto [best, worst] = std::ranges::minmax(costs);
        progress_.stalled = best < progress_.best ? 0 : progress_.stalled + 1;
        progress_.best = best;
        progress_.alike = best == worst;
        ++progress_.rounds;
    }

    /// Edges are counted first, so that all offspring are judged against the same parents.
    bool proceed() override {
        const int part = (1 + kCitiesPerThreadAndPart / size()) * context_.cpu.info().units;
        if (done_ < count()) {
            const int end = std::min(done_ + 8 * part, count());
            recount(std::exchange(done_, end), end);
            return false;
        }
        const int first = done_ - count();
        const int pairs = std::min(part, count() - first);
        context_.cpu.run("breed", pairs, [&](int index) {
            cross(ring_[first + index], ring_[(first + index + 1) % count()]);
        });
        done_ += pairs;
        return done_ == 2 * count();
    }

    std::vector<Tour> takeRoutes() override { return std::move(population_); }

    [[nodiscard]] bool hasConverged() const override {
        return progress_.alike || progress_.stalled > kFewestStalledRounds + progress_.rounds / 5;
    }

    void save(StateArchive& checkpoint) const override {
        checkpoint.put("brood's progress",
                       std::vector<std::int64_t>{progress_.best, progress_.rounds, progress_.stalled,
                                                 progress_.alike ? 1 : 0});
    }

    void restore(const StateArchive& checkpoint) override {
        const auto saved = checkpoint.get<std::int64_t>("brood's progress", 4);
        progress_ = {saved[0], static_cast<int>(saved[1]), static_cast<int>(saved[2]), saved[3] != 0};
    }

private:
    struct Offspring {
        const Exchange* cycle = nullptr;
        Exchange whole;
        double fitness = 0;
    };

    struct Progress {
        Cost best = kInfiniteCost;
        int rounds = 0;
        int stalled = 0;
        bool alike = false;
    };

    [[nodiscard]] int count() const { return static_cast<int>(population_.size()); }
    [[nodiscard]] int size() const { return context_.distance.model().size; }
    /// Past the streams of the searches and of culling.
    [[nodiscard]] RandomStream streamOf(int index) const { return {seed_, 2 * count() + index, iteration_}; }

    void recount(int first, int end) {
        std::vector<Exchange> changes(end - first);
        context_.cpu.run("count edges", end - first, [&](int index) {
            Links now = linksOf(population_[first + index]);
            Links& before = links_[first + index];
            changes[index] = {edgesOnlyIn(before, now), edgesOnlyIn(now, before)};
            before = std::move(now);
        });
        for (const Exchange& change : changes) frequencies_->count(change);
    }

    /// The offspring, if it is shorter than its parent.
    std::optional<Offspring> offspringOf(Assembler& parent, const Exchange& cycle) const {
        constexpr double kLeastEntropy = 1e-8;
        auto whole = parent.fits(cycle) ? parent.complete(cycle) : std::nullopt;
        const Cost gain = whole ? -whole->change(context_.distance) : 0;
        if (gain <= 0) return std::nullopt;
        const double fitness =
            static_cast<double>(gain) / std::max(frequencies_->entropyLost(*whole), kLeastEntropy);
        return Offspring{&cycle, std::move(*whole), fitness};
    }

    void cross(int parent, int donor) {
        RandomStream random = streamOf(parent);
        std::vector<Exchange> cycles = alternatingCycles(links_[parent], links_[donor], kOffspring, random);
        if (cycles.empty()) return;
        Assembler assembler(context_.distance, context_.neighbours, population_[parent]);
        std::vector<Offspring> offspring;
        for (const Exchange& cycle : cycles) {
            if (auto made = offspringOf(assembler, cycle)) offspring.push_back(std::move(*made));
        }
        if (offspring.empty()) return;
        std::ranges::stable_sort(offspring, std::greater{}, &Offspring::fitness);
        assembler.adopt(offspring.front().whole);
        const std::size_t adopted = 1 + size() / kCitiesPerExtraCycle;
        for (std::size_t rank = 1; rank < std::min(offspring.size(), adopted); ++rank) {
            if (const auto made = offspringOf(assembler, *offspring[rank].cycle))
                assembler.adopt(made->whole);
        }
        population_[parent] = assembler.tour();
    }

    CrossoverContext context_;
    std::uint64_t seed_;
    std::vector<Tour> population_;
    std::vector<Links> links_;  ///< Of the routes as the round began.
    std::optional<EdgeFrequencies> frequencies_;
    std::vector<int> ring_;
    std::int64_t iteration_ = 0;
    int done_ = 0;  ///< Routes counted, then routes crossed.
    Progress progress_;
};

}  // namespace

std::unique_ptr<Recombiner> makeEdgeAssemblyCrossover(const CrossoverContext& context, std::uint64_t seed) {
    return std::make_unique<EdgeAssemblyCrossover>(context, seed);
}

}  // namespace heuriscope
