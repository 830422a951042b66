#include "engine/algorithms/registry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/algorithms/annealed_ils/annealed_ils.hpp"
#include "engine/algorithms/boa/boa.hpp"
#include "engine/algorithms/brkga/brkga.hpp"
#include "engine/algorithms/de/de.hpp"
#include "engine/algorithms/ga/ga.hpp"
#include "engine/algorithms/gvns/gvns.hpp"
#include "engine/algorithms/pso/pso.hpp"
#include "engine/population/search/population_search.hpp"
#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/tiny_search.hpp"

namespace heuriscope {

std::span<const Algorithm> algorithms() {
    static const std::array all{
        annealedIlsAlgorithm(), gvnsAlgorithm(), brkgaAlgorithm(), deAlgorithm(),
        boaAlgorithm(),         gaAlgorithm(),   psoAlgorithm(),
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

std::span<const ProbeType* const> probeTypes() {
    static const auto all = [] {
        std::vector<const ProbeType*> types;
        for (const Algorithm& algorithm : algorithms())
            std::ranges::copy_if(algorithm.probes, std::back_inserter(types),
                                 [&](const ProbeType* type) { return std::ranges::count(types, type) == 0; });
        return types;
    }();
    return all;
}

std::unique_ptr<Search> makeSearch(const Algorithm& algorithm, const SearchSetup& setup, Device& device) {
    const RoutingProblem* routing = setup.problem.as<RoutingProblem>();
    if (routing && routing->size() <= kMostTinyCities) return makeTinySearch(setup);
    if (routing || algorithm.evolvesPopulation)
        return algorithm.create ? algorithm.create(setup, device)
                                : makePopulationSearch(setup, device, algorithm.variation);
    std::vector<Algorithm> able;
    std::ranges::copy_if(algorithms(), std::back_inserter(able), &Algorithm::evolvesPopulation);
    throw InputError(
        fmt::format("{} solves only routes; for a function choose from {}", algorithm.name, listNames(able)));
}

}  // namespace heuriscope
