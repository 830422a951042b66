#include "engine/algorithms/boa/boa.hpp"

#include "engine/algorithms/boa/rule.hpp"
#include "engine/population/population_sample.hpp"
#include "engine/population/search/population_search.hpp"
#include "engine/problems/continuous/function_problem.hpp"

namespace heuriscope {
namespace {

Variation boaBreeding(const ParameterValues& given, const Problem& problem) {
    const auto real = [&](const char* name) { return static_cast<float>(given.get<double>(name)); };
    const FunctionProblem* function = problem.as<FunctionProblem>();
    const BoaRule rule{{},
                       real("p"),
                       real("c"),
                       real("a"),
                       given.get<std::string>("partners") == "next",
                       function != nullptr ? function->valueOfScore(0) : 0};
    return variationBy(rule, {Ranking::leader, Replacement::ifBetter},
                       {"engine/algorithms/boa/rule.hpp", "BoaRule"});
}

}  // namespace

Algorithm boaAlgorithm() {
    return {
        .name = "boa",
        .title = "Butterfly (Sohrabi et al.)",
        .summary =
            "Each butterfly steps toward the best or by two others, and stays if that is better. The rule "
            "also pulls toward the origin, which a shifted function exposes.",
        .iteration = "one step of every butterfly",
        .evolvesPopulation = true,
        .parameters = populationParameters(
            1000,
            {
                live(realParameter("p", "Switch p",
                                   "The chance of a step toward the best, rather than by two others.", 0, 1,
                                   0.8),
                     SliderRange{0, 1}),
                live(realParameter("c", "Modality c",
                                   "A step's size is c times the size of the cost to the power a.", 0, 10,
                                   0.01),
                     SliderRange{0.001, 10, true}),
                live(realParameter("a", "Exponent a", "How strongly a step's size follows the cost.", 0, 1,
                                   0.1),
                     SliderRange{0, 1}),
                live(choiceParameter(
                    "partners", "Partners",
                    "The two others are drawn at random, or are the next two in the population.",
                    {"random", "next"}, "random")),
            }),
        .probes = {&probeType<PopulationSample>()},
        .breeding = boaBreeding,
    };
}

}  // namespace heuriscope
