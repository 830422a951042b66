#include "engine/algorithms/boa/boa.hpp"

#include "engine/algorithms/boa/rule.hpp"
#include "engine/population/population_sample.hpp"
#include "engine/population/search/population_search.hpp"
#include "engine/problems/continuous/function_problem.hpp"

namespace heuriscope {
namespace {

Variation boaVariation(const ParameterValues& given, const Problem& problem) {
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
        .family = Family::swarm,
        .summary =
            "Each butterfly x tries x + (r²·best − x)·f or x + (r²·xⱼ − xₖ)·f, with fragrance f = "
            "c·|cost|^a, "
            "and keeps an improvement. Both steps pull toward the origin, which a shifted function exposes.",
        .iteration = "one step of every butterfly",
        .offspring = "Butterfly",
        .evolvesPopulation = true,
        .parameters = populationParameters(
            1000,
            {
                live(realParameter(
                         "p", "Global step probability p",
                         "The probability of the global step x + (r²·best − x)·f, rather than the local one.",
                         0, 1, 0.8),
                     SliderRange{0, 1}),
                live(realParameter("c", "Modality c", "The sensory modality in the fragrance f = c·|cost|^a.",
                                   0, 10, 0.01),
                     SliderRange{0.001, 10, true}),
                live(realParameter("a", "Exponent a", "The power exponent in the fragrance f = c·|cost|^a.",
                                   0, 1, 0.1),
                     SliderRange{0, 1}),
                live(choiceParameter(
                    "partners", "Partners",
                    "The local step's j and k are drawn at random, or are the next two in the population.",
                    {"random", "next"}, "random")),
            }),
        .probes = {&probeType<PopulationSample>()},
        .variation = boaVariation,
    };
}

}  // namespace heuriscope
