#pragma once

#include <span>

#include "engine/algorithms/division.hpp"

namespace heuriscope {

struct Breeding;
/// A population algorithm's rule under complete parameters. Throws InputError.
using BreedingFor = Breeding (*)(const ParameterValues&, const Problem&);

struct Algorithm {
    std::string name;
    std::string title;
    std::string summary;    ///< How it works, in a sentence.
    std::string iteration;  ///< What one iteration is.
    bool endsByItself = false;
    bool evolvesPopulation = false;  ///< Only those that do can solve functions.
    bool hasSwarm = false;           ///< Whether Solver::swarm has anything to give.
    bool isPublished = true;         ///< Whether its defaults are a paper's values.
    bool hasBinaryGenes = false;     ///< A float then holds only 24 of their 32 bits.
    std::vector<Parameter> parameters;
    /// For functions, and four cities or more. The device outlives the solver. Without it, `breeding` is
    /// enough.
    std::unique_ptr<Solver> (*create)(const SolverSetup&, Device&) = nullptr;
    BreedingFor breeding = nullptr;  ///< If it evolves a population.
    /// About how many of a GPU's threads a run can use, with every `auto` settled.
    double (*gpuThreads)(const ParameterValues&, const Problem&) = [](const ParameterValues& given,
                                                                      const Problem&) {
        return 32.0 * given.whole("population") * given.whole("islands");
    };
    /// Whether, with complete parameters, one solver drives all devices, and need not repeat under a seed.
    bool (*isAsynchronous)(const ParameterValues&) = [](const ParameterValues&) { return false; };
    Division division = {};

    /// Throws InputError if there is none of that name.
    [[nodiscard]] const Parameter& parameter(std::string_view key) const;
    /// The given values, checked, with defaults for the rest. Throws InputError.
    [[nodiscard]] ParameterValues complete(const ParameterValues& given) const;
    /// A solver for a problem of any size. Throws InputError if it is of the wrong kind.
    [[nodiscard]] std::unique_ptr<Solver> makeSolver(const SolverSetup& setup, Device& device) const;
};

/// The first is the default.
std::span<const Algorithm> algorithms();

/// Throws InputError if there is none of that name.
const Algorithm& findAlgorithm(std::string_view name);

}  // namespace heuriscope
