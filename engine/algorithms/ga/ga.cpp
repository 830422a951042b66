#include "engine/algorithms/ga/ga.hpp"

#include <fmt/core.h>

#include "engine/algorithms/ga/rule.hpp"
#include "engine/algorithms/population/population_solver.hpp"

namespace heuriscope {
namespace {

constexpr NameTable<GaRule::Crossover, 3> kCrossovers{{{"middle", GaRule::Crossover::middle},
                                                       {"one-point", GaRule::Crossover::onePoint},
                                                       {"uniform", GaRule::Crossover::uniform}}};

std::unique_ptr<Solver> createGa(const SolverSetup& given, Device& device) {
    SolverSetup setup = given;
    ParameterValues& values = setup.parameters;
    const bool onRoutes = setup.problem.routing() != nullptr;
    if (onRoutes) values.settle<std::string>("precision", "double");
    const int elite = values.whole("elitism");
    if (elite >= values.whole("population"))
        throw InputError(
            fmt::format("elitism must be less than the population, which is {}", values.whole("population")));
    const GaRule rule{static_cast<float>(values.get<double>("mutation")),
                      values.whole("bits"),
                      values.get<std::string>("selection") == "tournament" ? values.whole("tournament") : 0,
                      values.get<std::string>("coding") == "gray",
                      values.chosen("crossover", kCrossovers),
                      onRoutes};
    return makePopulationSolver(setup, device,
                                breedingBy(rule, {Ranking::all, Replacement::always, elite},
                                           {"engine/algorithms/ga/rule.hpp", "GaRule"}));
}

}  // namespace

Algorithm gaAlgorithm() {
    return {
        .name = "ga",
        .title = "Genetic algorithm",
        .summary =
            "A third of the population survives by rank and may have bits flipped. Each survivor then has "
            "two children with a partner.",
        .iteration = "one generation, on every island",
        .evolvesPopulation = true,
        .parameters = populationParameters(
            100,
            {
                realParameter("mutation", "Mutation", "The chance that a survivor mutates.", 0, 1, 0.5),
                wholeParameter("bits", "Bits flipped",
                               "How many bits a mutation flips, anywhere in the chromosome.", 1, 1024, 1),
                choiceParameter("selection", "Selection",
                                "Survivors and partners are drawn in proportion to their rank, or each is "
                                "the best of a tournament.",
                                {"rank", "tournament"}, "rank"),
                wholeParameter("tournament", "Tournament", "How many enter each tournament.", 1, 64, 3),
                choiceParameter("coding", "Coding", "How a gene's bits spell its value.", {"binary", "gray"},
                                "binary"),
                choiceParameter(
                    "crossover", "Crossover",
                    "Parents are cut in the middle or at a random gene, or each gene comes from either.",
                    namesIn(kCrossovers), "middle"),
                wholeParameter("elitism", "Elitism", "How many of the best are copied as they are.", 0, 1e6,
                               0),
            }),
        .create = createGa,
    };
}

}  // namespace heuriscope
