#include "engine/algorithms/boa/boa.hpp"

#include "engine/algorithms/boa/rule.hpp"
#include "engine/algorithms/population/population_solver.hpp"

namespace heuriscope {
namespace {

std::unique_ptr<Solver> createBoa(const SolverSetup& setup, Device& device) {
    const auto real = [&](const char* name) {
        return static_cast<float>(setup.parameters.get<double>(name));
    };
    const FunctionProblem* function = setup.problem.function();
    const BoaRule rule{{},
                       real("p"),
                       real("c"),
                       real("a"),
                       setup.parameters.get<std::string>("partners") == "next",
                       function != nullptr ? function->valueOfScore(0) : 0};
    return makePopulationSolver(setup, device,
                                breedingBy(rule, {Ranking::leader, Replacement::ifBetter},
                                           {"engine/algorithms/boa/rule.hpp", "BoaRule"}));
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
                realParameter("p", "Switch p",
                              "The chance of a step toward the best, rather than by two others.", 0, 1, 0.8),
                realParameter("c", "Modality c",
                              "A step's size is c times the size of the cost to the power a.", 0, 10, 0.01),
                realParameter("a", "Exponent a", "How strongly a step's size follows the cost.", 0, 1, 0.1),
                choiceParameter("partners", "Partners",
                                "The two others are drawn at random, or are the next two in the population.",
                                {"random", "next"}, "random"),
            }),
        .create = createBoa,
    };
}

}  // namespace heuriscope
