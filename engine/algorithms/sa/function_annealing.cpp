// A population search runs the chains at one temperature, and is retuned for the next.
#include <algorithm>
#include <numeric>

#include "engine/algorithms/sa/rule.hpp"
#include "engine/algorithms/sa/sa.hpp"
#include "engine/algorithms/sa/schedule.hpp"
#include "engine/population/evaluators/black_box_problem.hpp"
#include "engine/population/host_population.hpp"
#include "engine/population/population_sample.hpp"
#include "engine/population/search/population_search.hpp"
#include "engine/problems/continuous/function_problem.hpp"

namespace heuriscope {
namespace {

using ChainState = SaRule::IndividualState;

/// The median change in value when one variable of a random point is drawn anew. The same for every seed.
double medianChange(const SearchSetup& setup, Device& device) {
    constexpr int kSamples = 32;
    const auto& function = setup.problem.get<FunctionProblem>();
    const auto* blackBox = setup.problem.as<BlackBoxProblem>();
    const auto score = [&](const std::vector<double>& point) {
        // The temperature applies only among feasible points, so constraints must not set it.
        if (function.hasConstraints()) return function.evaluate({.x = point}).real;
        return blackBox != nullptr ? realOfCost(blackBox->costsOf({point}, true, device).front())
                                   : function.score(point);
    };
    const std::vector<Interval>& bounds = function.bounds();
    RandomStream random(0, 0, RandomStream::kSetUp);
    const auto draw = [&](int at) {
        return pointBetween<double>(bounds[at].lower, bounds[at].upper, random.uniform());
    };
    std::vector<double> x(bounds.size());
    std::vector<double> changes;
    for (int sample = 0; sample < kSamples; ++sample) {
        if (setup.cancel.stop_requested()) throw Cancelled();
        for (int at = 0; at < function.dimension(); ++at) x[at] = draw(at);
        const double before = score(x);
        const int variable = random.below(function.dimension());
        x[variable] = draw(variable);
        const double change = std::fabs(score(x) - before);
        if (std::isfinite(change) && change > 0) changes.push_back(change);
    }
    std::ranges::sort(changes);
    return changes.empty() ? 1 : changes[changes.size() / 2];
}

Variation saVariation(const ParameterValues& given, const Problem& /*problem*/) {
    const SaRule rule{given.get<double>("T"), given.get<double>("step"), given.get<std::int64_t>("level")};
    return variationBy(rule, {Ranking::none, Replacement::always},
                       {"engine/algorithms/sa/rule.hpp", "SaRule"});
}

class FunctionAnnealing final : public Search, public Tunable, public Migratable, public Observable {
public:
    FunctionAnnealing(SearchSetup setup, Device& device)
        : parameters_(setup.parameters),
          steps_(parameters_.getInt("steps")),
          stepSize_(parameters_.get<double>("step-size")),
          schedule_(medianChange(setup, device), parameters_) {
        for (const Parameter& usual : populationParameters(parameters_.getInt("chains"), {}))
            ofChains_.set(usual.name, usual.defaultValue);
        ofChains_.set("precision", "double");
        setup.parameters = atThisTemperature();
        chains_ = makePopulationSearch(setup, device, saVariation);
    }

    Slice advance(int iterations) override {
        Slice slice;
        do {
            const auto wanted = std::min(iterations - std::ssize(slice.iterations), steps_ - done_ % steps_);
            Slice part = chains_->advance(isOver_ ? 0 : static_cast<int>(wanted));
            const auto rows = std::ssize(part.iterations);
            done_ += rows;
            if (rows > 0 && done_ % steps_ == 0 && !part.finished) endTemperature();
            slice.append(std::move(part));
            slice.finished = slice.finished || isOver_;
            if (rows < wanted) break;
        } while (!slice.finished && std::ssize(slice.iterations) < iterations);
        return slice;
    }

    [[nodiscard]] std::optional<std::int64_t> mostEvaluationsPerIteration() const override {
        return chains_->mostEvaluationsPerIteration();
    }
    [[nodiscard]] const ParameterValues& parameters() const override { return parameters_; }
    [[nodiscard]] bool isBetweenIterations() const override { return chains_->isBetweenIterations(); }
    [[nodiscard]] std::size_t checkpointBytes() const override { return chains_->checkpointBytes(); }

    void retune(const ParameterValues& parameters) override {
        schedule_.retune(parameters);
        stepSize_ = parameters.get<double>("step-size");
        retuneChains();
    }

    /// It takes the place of the worst proposal.
    void acceptMigrant(const Migrant& migrant) override {
        chains_->capability<Migratable>()->acceptMigrant(migrant);
    }

    void save(StateArchive& checkpoint) override {
        chains_->save(checkpoint);
        schedule_.save(checkpoint);
        traces_.savePoints(checkpoint);
        checkpoint.putInt("finished", isOver_ ? 1 : 0);
    }

    void restore(const StateArchive& checkpoint, std::int64_t iterations) override {
        if (checkpoint.getInt("population") != parameters_.getInt("chains")) throw Damaged("population");
        chains_->restore(checkpoint, iterations);
        schedule_.restore(checkpoint);
        traces_.restorePoints(checkpoint);
        isOver_ = checkpoint.getInt("finished", 0, 1) == 1;
        done_ = iterations;
        retuneChains();
    }

    std::optional<Probe> observe(const ProbeType& type) override {
        if (&type == &probeType<Traces>()) return makeProbe(traces_);
        if (&type == &probeType<PopulationSample>()) return makeProbe(samplePoints());
        return std::nullopt;
    }

private:
    /// Near a smooth minimum a chain's spread goes as √T, so its steps do too.
    const ParameterValues& atThisTemperature() {
        ofChains_.set("T", schedule_.temperature());
        ofChains_.set("step", stepSize_ * std::sqrt(schedule_.relativeTemperature()));
        ofChains_.set("level", done_ / steps_);
        return ofChains_;
    }

    void retuneChains() { chains_->capability<Tunable>()->retune(atThisTemperature()); }
    HostPopulation sampleChains() { return chains_->capability<Sampleable>()->sampleIndividuals(); }

    void endTemperature() {
        const HostPopulation sample = sampleChains();
        Acceptance acceptance{steps_ * sample.size};
        for (int at = 0; at < sample.size; ++at) {
            const ChainState chain = sample.stateOf<ChainState>(at).load().after(sample.costs[at]);
            acceptance.accepted += chain.accepted;
            acceptance.losses += chain.losses;
        }
        addTemperature(traces_, done_, schedule_.temperature(), acceptance);
        isOver_ = schedule_.endsRun();
        schedule_.cool();
        retuneChains();
    }

    /// The chains' points, and not their proposals.
    PopulationSample samplePoints() {
        const HostPopulation sample = sampleChains();
        const auto stateOf = [&](int at) { return sample.stateOf<ChainState>(at); };
        const auto costOf = [&](int at) { return stateOf(at).load().after(sample.costs[at]).cost; };
        std::vector<int> order(sample.size);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, costOf);
        PopulationSample points{parameters_.getInt("chains"), sample.genes, {}, {}};
        for (const int at : order) {
            const bool hasMoved = stateOf(at).load().accepts(sample.costs[at]);
            points.members.push_back(
                {0, hasMoved ? Role::offspring : Role::survivor, realOfCost(costOf(at))});
            std::ranges::copy(
                valuesIn(sample, hasMoved ? sample.row(at) : stateOf(at).row(ChainState::point)),
                std::back_inserter(points.values));
        }
        return points;
    }

    ParameterValues parameters_;
    std::int64_t steps_;
    double stepSize_;
    AnnealingSchedule schedule_;
    Traces traces_ = annealingTraces();
    std::int64_t done_ = 0;
    bool isOver_ = false;
    ParameterValues ofChains_;
    std::unique_ptr<Search> chains_;
};

}  // namespace

std::unique_ptr<Search> makeFunctionAnnealing(const SearchSetup& setup, Device& device) {
    return std::make_unique<FunctionAnnealing>(setup, device);
}

}  // namespace heuriscope
