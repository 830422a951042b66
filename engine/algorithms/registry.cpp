#include "engine/algorithms/registry.hpp"

#include <fmt/core.h>

#include "engine/algorithms/annealed_ils/annealed_ils.hpp"
#include "engine/algorithms/gvns/gvns.hpp"
#include "engine/algorithms/routing/tiny_solver.hpp"

namespace heuriscope {

std::span<const Algorithm> algorithms() {
    static const std::array all{
        annealedIlsAlgorithm(),
        gvnsAlgorithm(),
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
    return setup.problem.size() <= kMostTinyCities ? makeTinySolver(setup) : create(setup, device);
}

}  // namespace heuriscope
