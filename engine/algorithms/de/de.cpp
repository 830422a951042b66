#include "engine/algorithms/de/de.hpp"

#include "engine/algorithms/de/rule.hpp"
#include "engine/population/population_sample.hpp"
#include "engine/population/search/population_search.hpp"

namespace heuriscope {
namespace {

constexpr NameTable<DeRule::Strategy, 3> kStrategies{{{"rand", DeRule::Strategy::random},
                                                      {"best", DeRule::Strategy::best},
                                                      {"current-to-best", DeRule::Strategy::currentToBest}}};

Variation deBreeding(const ParameterValues& given, const Problem& /*problem*/) {
    const DeRule rule{{},
                      given.chosen("strategy", kStrategies),
                      given.get<std::string>("donors") == "retry",
                      given.get<std::string>("adapt") == "jde",
                      static_cast<float>(given.get<double>("f")),
                      static_cast<float>(given.get<double>("cr"))};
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
            "Each individual is crossed with another that the difference of two more has moved, and gives "
            "way to the child unless that is worse.",
        .iteration = "one generation, on every island",
        .evolvesPopulation = true,
        .parameters = populationParameters(
            1000,
            {
                live(realParameter("f", "F", "The weight of the difference between two donors.", 0, 2, 0.5),
                     SliderRange{0, 2}),
                live(realParameter("cr", "CR",
                                   "The chance that a gene comes from the mutated vector. One always does.",
                                   0, 1, 0.3),
                     SliderRange{0, 1}),
                live(choiceParameter("strategy", "Strategy",
                                     "The difference is added to a random donor, to the best, or to the "
                                     "individual moved toward the best.",
                                     namesIn(kStrategies), "rand")),
                live(choiceParameter(
                    "donors", "Donors",
                    "cyclic steps round a ring of the others; retry draws until the donors differ.",
                    {"cyclic", "retry"}, "cyclic")),
                live(choiceParameter(
                    "adapt", "Adaptation",
                    "With jde each individual has its own F and CR, which start at the values "
                    "given and evolve with it.",
                    {"none", "jde"}, "none")),
            }),
        .probes = {&probeType<PopulationSample>()},
        .breeding = deBreeding,
    };
}

}  // namespace heuriscope
