#include "engine/algorithms/registry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/algorithms/annealed_ils/annealed_ils.hpp"
#include "engine/algorithms/boa/boa.hpp"
#include "engine/algorithms/brkga/brkga.hpp"
#include "engine/algorithms/de/de.hpp"
#include "engine/algorithms/ga/ga.hpp"
#include "engine/algorithms/gvns/gvns.hpp"
#include "engine/algorithms/population/population_solver.hpp"
#include "engine/algorithms/routing/tiny_solver.hpp"

namespace heuriscope {

std::span<const Algorithm> algorithms() {
    static const std::array all{
        annealedIlsAlgorithm(), gvnsAlgorithm(), brkgaAlgorithm(),
        deAlgorithm(),          boaAlgorithm(),  gaAlgorithm(),
    };
    return all;
}

const Algorithm& findAlgorithm(std::string_view name) {
    for (const Algorithm& algorithm : algorithms()) {
        if (algorithm.name == name) return algorithm;
    }
    throw InputError(
        fmt::format("unknown algorithm {}; choose from {}", inQuotes(name), listNames(algorithms())));
}

const Parameter& Algorithm::parameter(std::string_view key) const {
    for (const Parameter& declared : parameters) {
        if (declared.name == key) return declared;
    }
    throw InputError(
        fmt::format("{} has no parameter {}; it has {}", name, inQuotes(key), listNames(parameters)));
}

ParameterValues Algorithm::complete(const ParameterValues& given) const {
    ParameterValues values;
    for (const Parameter& declared : parameters) values.set(declared.name, declared.standard);
    for (const auto& [key, value] : given.all()) values.set(key, parameter(key).parse(toText(value)));
    return values;
}

std::unique_ptr<Solver> Algorithm::makeSolver(const SolverSetup& setup, Device& device) const {
    const RoutingProblem* routing = setup.problem.routing();
    if (routing && routing->size() <= kMostTinyCities) return makeTinySolver(setup);
    if (routing || evolvesPopulation)
        return create ? create(setup, device) : makePopulationSolver(setup, device, breeding);
    std::vector<Algorithm> able;
    std::ranges::copy_if(algorithms(), std::back_inserter(able), &Algorithm::evolvesPopulation);
    throw InputError(
        fmt::format("{} solves only routes; for a function choose from {}", name, listNames(able)));
}

}  // namespace heuriscope
