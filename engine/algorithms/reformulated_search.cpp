#include "engine/algorithms/reformulated_search.hpp"

#include "engine/algorithms/reformulated_probes.hpp"
#include "engine/routing/tiny_search.hpp"

namespace heuriscope {
namespace {

/// The directed form has no penalties to get past, but each move there takes several times as long.
Reformulation reformulationFor(const Algorithm& algorithm, const RoutingProblem& problem) {
    constexpr int kMostCitiesForDirectedMoves = 3000;
    if (algorithm.family != Family::localSearch || problem.size() <= kMostCitiesForDirectedMoves) {
        Reformulation directed(problem, Reformulation::Form::directed);
        if (algorithm.takes(directed.problem())) return directed;
    }
    return {problem, Reformulation::Form::symmetric};
}

SearchSetup setupOn(const Reformulation& reformulation, SearchSetup setup) {
    setup.problem = reformulation.problem();
    setup.start = reformulation.contract(setup.start);
    return setup;
}

class ReformulatedSearch : public Search, public Tunable, public Observable {
public:
    ReformulatedSearch(Reformulation reformulation, std::unique_ptr<Search> search)
        : reformulation_(std::move(reformulation)), search_(std::move(search)) {}

    Slice advance(int iterations) override {
        Slice slice = search_->advance(iterations);
        expand(slice.best.tour, best_);
        expand(slice.current, current_);
        return slice;
    }

    [[nodiscard]] std::optional<std::int64_t> mostEvaluationsPerIteration() const override {
        return search_->mostEvaluationsPerIteration();
    }
    [[nodiscard]] const ParameterValues& parameters() const override { return search_->parameters(); }
    [[nodiscard]] bool isBetweenIterations() const override { return search_->isBetweenIterations(); }
    void save(StateArchive& checkpoint) override { search_->save(checkpoint); }
    void restore(const StateArchive& checkpoint, std::int64_t iterations) override {
        search_->restore(checkpoint, iterations);
    }
    [[nodiscard]] std::size_t checkpointBytes() const override { return search_->checkpointBytes(); }

    void retune(const ParameterValues& parameters) override {
        if (auto* tunable = search_->capability<Tunable>()) tunable->retune(parameters);
    }

    std::optional<Probe> observe(const ProbeType& type) override {
        auto* observable = search_->capability<Observable>();
        const std::optional<Probe> probe = observable != nullptr ? observable->observe(type) : std::nullopt;
        if (!probe) return std::nullopt;
        // Views tell a new observation from the last by its address.
        Observation& last = observations_[&type];
        if (last.observed != probe->value) last = {probe->value, expandProbe(reformulation_, *probe)};
        return last.expanded;
    }

    void watch(const ProbeNames& names) override {
        if (auto* observable = search_->capability<Observable>()) observable->watch(names);
    }

protected:
    void passOn(const Migrant& migrant) {
        if (auto* migratable = search_->capability<Migratable>())
            migratable->acceptMigrant({migrant.cost, reformulation_.contract(migrant.tour), migrant.genes});
    }

private:
    struct Expansion {
        Tour tour;
        Tour route;
    };
    struct Observation {
        std::shared_ptr<const void> observed;
        std::optional<Probe> expanded;
    };

    /// Most slices of a long route leave it as it was.
    void expand(Tour& tour, Expansion& last) const {
        if (tour != last.tour) last = {tour, reformulation_.expand(tour)};
        tour = last.route;
    }

    Reformulation reformulation_;
    std::unique_ptr<Search> search_;
    Expansion best_;
    Expansion current_;
    std::map<const ProbeType*, Observation> observations_;
};

class MigratableReformulatedSearch final : public ReformulatedSearch, public Migratable {
public:
    using ReformulatedSearch::ReformulatedSearch;

    void acceptMigrant(const Migrant& migrant) override { passOn(migrant); }
};

}  // namespace

bool needsReformulation(const Problem& problem) {
    return problem.as<RoutingProblem>() != nullptr && !problem.get<RoutingProblem>().isPlain();
}

SearchSetup asSearched(const Algorithm& algorithm, SearchSetup setup) {
    if (!needsReformulation(setup.problem)) return setup;
    const Reformulation reformulation = reformulationFor(algorithm, setup.problem.get<RoutingProblem>());
    return setupOn(reformulation, std::move(setup));
}

std::unique_ptr<Search> makeReformulatedSearch(
    const Algorithm& algorithm, const SearchSetup& setup,
    const std::function<std::unique_ptr<Search>(const SearchSetup&)>& makePlain) {
    Reformulation reformulation = reformulationFor(algorithm, setup.problem.get<RoutingProblem>());
    std::unique_ptr<Search> search = makePlain(setupOn(reformulation, setup));
    // Where fixed edges leave next to nothing to search, several devices must not make that an error.
    if (search->capability<Migratable>() != nullptr || reformulation.problem().size() <= kMostTinyCities)
        return std::make_unique<MigratableReformulatedSearch>(std::move(reformulation), std::move(search));
    return std::make_unique<ReformulatedSearch>(std::move(reformulation), std::move(search));
}

}  // namespace heuriscope
