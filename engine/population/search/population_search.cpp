#include "engine/population/search/population_search.hpp"

#include <algorithm>
#include <utility>

#include "engine/population/evaluators/black_box_problem.hpp"
#include "engine/population/evaluators/function_evaluator.hpp"
#include "engine/population/route_keys.hpp"
#include "engine/population/search/planning.hpp"
#include "engine/population/search/point_keeper.hpp"
#include "engine/problems/continuous/function_problem.hpp"
#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/moves/host_route.hpp"

namespace heuriscope {
namespace {

class PopulationSearch final : public Search,
                               public Tunable,
                               public Migratable,
                               public Observable,
                               public Sampleable {
public:
    PopulationSearch(const SearchSetup& setup, Device& device, VariationFor variationFor,
                     std::unique_ptr<GenerationHook> hook)
        : problem_(setup.problem),
          variationFor_(variationFor),
          hook_(std::move(hook)),
          parameters_(setup.parameters),
          tuned_(parameters_),
          target_(setup.target),
          cancel_(setup.cancel),
          evolution_(device, planFor(setup), variationFor(parameters_, problem_),
                     evaluatorFor(setup, device)),
          firstEvaluations_(evolution_.population().count()) {
        if (const FunctionProblem* function = setup.problem.as<FunctionProblem>()) points_.emplace(*function);
        while (evolution_.generation() < 0) {
            setup.progress(evolution_.shareDone());
            if (evolution_.advance(1, 0) == 0 && cancel_.stop_requested()) {
                const auto [cost, genes] = evolution_.bestOfStart();
                if (cost == kInfiniteCost) throw Cancelled();
                status_.bestCost = cost;
                showGenes(genes);
                return;
            }
        }
        if (!setup.start.empty())
            evolution_.seedWith(keysOf(setup.start),
                                HostRoute(setup.problem.get<RoutingProblem>(), setup.start).cost());
        if (!setup.startPoint.empty())
            evolution_.seedWith(setup.startPoint, costOfPoint(setup.startPoint, device));
        followBest();
    }

    Slice advance(int iterations) override {
        if (iterations == 0) return status_;
        const std::int64_t before = evolution_.generation();
        iterations = std::min(iterations, evolution_.logRows());
        if (std::exchange(mustReconfigure_, false)) {
            const int size = hook_ ? evolution_.population().size : tuned_.getInt("population");
            uncounted_ = evolution_.reconfigure(variationFor_(tuned_, problem_), size);
            if (uncounted_ > 0) iterations = 1;  // The caller's idea of a slice is too long now.
        }
        int done = 0;
        while (done < iterations) {
            int generations =
                std::min({iterations - done, untilNext(exchangeEvery()), untilNext(resetAfter())});
            if (evolution_.isBetweenGenerations()) {
                migrateAndRestart();
                if (hook_) generations = hook_->prepare(evolution_, generations);
            }
            const bool whole = evolution_.takesWholeGenerations() && evolution_.isBetweenGenerations();
            done += evolution_.advance(generations, done);
            if (!whole) break;
        }
        // Evaluations may have been cut short, so these generations are not the seed's own.
        if (cancel_.stop_requested()) throw Cancelled();
        if (done > 0) followBest();
        Slice slice = status_;
        if (slice.finished)
            done = static_cast<int>(std::clamp<std::int64_t>(best_.foundAt - before, 0, done));
        const std::vector<IslandRow> log = evolution_.readLog(done);
        const auto islands = static_cast<std::size_t>(evolution_.population().islands);
        for (std::size_t first = 0; first < log.size(); first += islands)
            addRow(slice, std::span(log).subspan(first, islands));
        if (done > 0) slice.iterations.front().evaluations += std::exchange(uncounted_, 0);
        if (done > 0 && before == 0) slice.iterations.front().evaluations += firstEvaluations_;
        return slice;
    }

    [[nodiscard]] std::optional<std::int64_t> mostEvaluationsPerIteration() const override {
        // A resized population also evaluates its newcomers.
        if (mustReconfigure_ || uncounted_ > 0 || evolution_.generation() == 0) return std::nullopt;
        return hook_ ? firstEvaluations_ : evolution_.population().count();
    }

    [[nodiscard]] const ParameterValues& parameters() const override { return parameters_; }

    [[nodiscard]] bool isBetweenIterations() const override { return evolution_.isBetweenGenerations(); }

    void retune(const ParameterValues& parameters) override {
        requireFewMigrants(parameters);
        variationFor_(parameters, problem_);
        if (!hook_) evolution_.requireRoomFor(parameters.getInt("population"));
        tuned_ = parameters;
        mustReconfigure_ = true;
    }

    void acceptMigrant(const Migrant& migrant) override {
        if (evolution_.generation() == 0) {
            evolution_.seedWith(migrant.genes, migrant.cost);
            followBest();
        } else {
            evolution_.replaceWorst(migrant.genes, migrant.cost);
        }
        mustReconfigure_ = true;
    }

    void save(StateArchive& checkpoint) override {
        evolution_.save(checkpoint);
        if (points_) points_->save(checkpoint);
        if (hook_) hook_->save(checkpoint);
    }

    void restore(const StateArchive& checkpoint, std::int64_t iterations) override {
        evolution_.restore(checkpoint, iterations);
        if (points_) points_->restore(checkpoint);
        if (hook_) hook_->restore(checkpoint, evolution_);
        mustReconfigure_ = true;
        followBest();
    }

    [[nodiscard]] std::size_t checkpointBytes() const override {
        const Population& population = evolution_.population();
        return static_cast<std::size_t>(population.count()) * (population.rowBytes + population.stateBytes) +
               static_cast<std::size_t>(population.islands) * population.islandStateBytes;
    }

    std::optional<Probe> observe(const ProbeType& type) override {
        if (&type == &probeType<PopulationSample>()) return makeProbe(evolution_.sample(mostSampled()));
        if (hook_) return hook_->observe(type, evolution_);
        const auto observeOwn = variationFor_(tuned_, problem_).observe;
        if (observeOwn == nullptr || isRouting()) return std::nullopt;
        const Probe probe = observeOwn(sampleIndividuals());
        return probe.type == &type ? std::optional(probe) : std::nullopt;
    }

    HostPopulation sampleIndividuals() override { return evolution_.sampleIndividuals(mostSampled()); }

private:
    [[nodiscard]] int mostSampled() const {
        const int genes = evolution_.population().genes;
        // A route takes far longer to draw than a point.
        return isRouting() ? std::clamp((1 << 14) / genes, 2, 64) : std::clamp((1 << 16) / genes, 16, 1024);
    }

    [[nodiscard]] bool isRouting() const { return evolution_.population().ordinal; }
    [[nodiscard]] int exchangeEvery() const {
        return evolution_.population().islands > 1 ? tuned_.getInt("exchange") : 0;
    }
    [[nodiscard]] int resetAfter() const { return tuned_.getInt("reset"); }

    /// As genes, to which it may have to be rounded.
    [[nodiscard]] Cost costOfPoint(const std::vector<double>& point, Device& device) const {
        const GeneFormat& format = evolution_.population();
        if (const auto* blackBox = problem_.as<BlackBoxProblem>())
            return blackBox->costsOf({point}, format.inDouble, device).front();
        std::vector<std::byte> row(format.rowBytes);
        for (int gene = 0; gene < format.genes; ++gene) format.setGene(row.data(), gene, point[gene]);
        return makeFunctionEvaluator(problem_.get<FunctionProblem>(), format.inDouble)
            ->evaluateRow(format, row.data());
    }

    [[nodiscard]] int untilNext(int period) const {
        return period > 0 ? period - static_cast<int>(evolution_.generation() % period)
                          : evolution_.logRows();
    }

    void migrateAndRestart() {
        const std::int64_t generation = evolution_.generation();
        const auto isDue = [generation](int period) {
            return period > 0 && generation > 0 && generation % period == 0;
        };
        if (isDue(exchangeEvery())) evolution_.exchange(tuned_.getInt("migrants"));
        if (isDue(resetAfter())) evolution_.resetStalled(resetAfter());
    }

    void followBest() {
        const Evolution::Best latest = evolution_.best();
        status_.bestCost = latest.cost;
        status_.finished = target_ && latest.cost <= *target_;
        if (latest == best_ || latest.cost == kInfiniteCost) return;
        best_ = latest;
        showGenes(evolution_.genesOf(latest));
    }

    void showGenes(std::vector<double> genes) {
        status_.genes = std::move(genes);
        if (isRouting()) {
            status_.best.tour = status_.current = decodeKeys(status_.genes);
        } else {
            status_.best.x = points_ ? points_->pointFor(status_.genes) : status_.genes;
        }
    }

    void addRow(Slice& slice, std::span<const IslandRow> islands) const {
        const Population& population = evolution_.population();
        Tally all;
        std::int64_t evaluations = 0;
        PopulationStats stats;
        for (const IslandRow& island : islands) {
            all = all + island.tally;
            stats.diversity += island.diversity / static_cast<float>(islands.size());
            evaluations += island.evaluations;
            if (stats.islands < kMostIslandCurves)
                stats.islandLowest[stats.islands] = static_cast<float>(population.scale(island.tally.lowest));
            ++stats.islands;
        }
        const double mean = all.sum / std::max(all.valued, 1);
        slice.iterations.push_back(
            {all.lowest, all.highest, isRouting() ? mean / population.scale.unit : mean, evaluations});
        slice.population.push_back(stats);
    }

    Problem problem_;
    VariationFor variationFor_;
    std::unique_ptr<GenerationHook> hook_;
    ParameterValues parameters_;
    ParameterValues tuned_;
    std::optional<Cost> target_;
    std::stop_token cancel_;
    Evolution evolution_;
    int firstEvaluations_;  ///< Of the first population. They count with the first generation.
    bool mustReconfigure_ = false;
    int uncounted_ = 0;                  ///< Newcomers, which count with the next generation.
    std::optional<PointKeeper> points_;  ///< For a function.
    Evolution::Best best_;
    Slice status_;
};

}  // namespace

std::vector<Parameter> populationParameters(std::int64_t defaultSize, const std::vector<Parameter>& own) {
    std::vector<Parameter> all{
        live(wholeParameter("population", "Population", "How many individuals each island has.",
                            kSmallestPopulation, kLargestPopulation, defaultSize),
             SliderRange{10, 10000, true})};
    all.insert(all.end(), own.begin(), own.end());
    all.insert(
        all.end(),
        {
            wholeParameter("islands", "Islands", "How many populations evolve side by side.", 1, kMostIslands,
                           1),
            live(wholeParameter("exchange", "Migration interval",
                                "Generations between migrations among the islands. At 0 there are none.", 0,
                                1e9, 100)),
            live(wholeParameter(
                "migrants", "Migrants",
                "How many of its best each island sends to each other, in place of their worst.", 1,
                kLargestPopulation / 2.0, 2)),
            live(wholeParameter(
                "reset", "Reset interval",
                "At each multiple of this many generations, an island whose best has not improved "
                "since the last restarts at random. At 0 none does.",
                0, 1e9, 0)),
            choiceParameter(
                "precision", "Precision",
                "The type of the genes. Auto is float for a route's keys and for test functions "
                "with their optimum at the origin, and double otherwise and for the GA. The best is "
                "always evaluated again in double.",
                {"float", "double"}),
            choiceParameter(
                "local-search", "Local search",
                "For routes: improve each one after decoding, and write the result back to its keys.",
                {"off", "on"}, "off"),
        });
    for (std::size_t at = 1 + own.size(); at < all.size(); ++at) all[at].secondary = true;
    return all;
}

int membersInShare(double share, int size) {
    return static_cast<int>(std::lround(share * size));
}

std::unique_ptr<Search> makePopulationSearch(const SearchSetup& setup, Device& device,
                                             VariationFor variationFor,
                                             std::unique_ptr<GenerationHook> hook) {
    return std::make_unique<PopulationSearch>(setup, device, variationFor, std::move(hook));
}

}  // namespace heuriscope
