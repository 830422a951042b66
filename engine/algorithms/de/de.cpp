#include "engine/algorithms/de/de.hpp"

#include "engine/algorithms/de/rule.hpp"
#include "engine/population/population_sample.hpp"
#include "engine/population/search/population_search.hpp"

namespace heuriscope {
namespace {

constexpr NameTable<DeRule::Strategy, 3> kStrategies{{{"rand", DeRule::Strategy::random},
                                                      {"best", DeRule::Strategy::best},
                                                      {"current-to-best", DeRule::Strategy::currentToBest}}};

Variation deVariation(const ParameterValues& given, const Problem& /*problem*/) {
    const DeRule rule{
        {},
        given.chosen("strategy", kStrategies),
        given.get<std::string>("donors") == "retry",
        given.get<std::string>("adapt") == "jde",
        {static_cast<float>(given.get<double>("f")), static_cast<float>(given.get<double>("cr"))}};
    const SelectionPolicy policy{rule.strategy == DeRule::Strategy::random ? Ranking::none : Ranking::leader,
                                 Replacement::ifNoWorse};
    return variationBy(rule, policy, {"engine/algorithms/de/rule.hpp", "DeRule"});
}

}  // namespace

Algorithm deAlgorithm() {
    return {
        .name = "de",
        .title = "Differential evolution",
        .summary =
            "For each individual x, build the mutant a + F·(b − c), cross it with x, and keep the better of "
            "the two.",
        .iteration = "one generation, on every island",
        .evolvesPopulation = true,
        .parameters = populationParameters(
            1000,
            {
                live(realParameter("f", "Scale factor F", "The scale factor in a + F·(b − c).", 0, 2, 0.5),
                     SliderRange{0, 2}),
                live(realParameter("cr", "Crossover rate CR",
                                   "The crossover rate: the probability that a gene comes from the mutant. "
                                   "One always does.",
                                   0, 1, 0.3),
                     SliderRange{0, 1}),
                live(choiceParameter("strategy", "Strategy",
                                     "The mutant. rand: a + F·(b − c). best: best + F·(b − c). "
                                     "current-to-best: x + F·(best − x) + F·(b − c).",
                                     namesIn(kStrategies), "rand")),
                live(choiceParameter("donors", "Choice of a, b, c",
                                     "How a, b and c are made distinct: by cyclic steps through the others, "
                                     "or by drawing again.",
                                     {"cyclic", "retry"}, "cyclic")),
                live(choiceParameter(
                    "adapt", "Adaptation",
                    "With jde each individual has its own F and CR, which start at the values "
                    "given and evolve with it.",
                    {"none", "jde"}, "none")),
            }),
        .probes = {&probeType<PopulationSample>()},
        .variation = deVariation,
        .suitability =
            [](const SearchSetup& setup, std::span<const DeviceInfo>) {
                return setup.problem->kind() == ProblemKind::continuous ? kUsualSuitability : 0;
            },
    };
}

}  // namespace heuriscope
