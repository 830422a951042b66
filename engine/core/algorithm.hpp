#pragma once

#include "engine/core/division.hpp"

namespace heuriscope {

struct Variation;
/// A population algorithm's rule under complete parameters. Throws InputError.
using VariationFor = Variation (*)(const ParameterValues&, const Problem&);

struct Algorithm {
    std::string name;
    std::string title;
    std::string summary;    ///< How it works, in a sentence.
    std::string iteration;  ///< What one iteration is.
    bool endsByItself = false;
    bool evolvesPopulation = false;  ///< Only those that do can solve functions.
    bool isPublished = true;         ///< Whether its defaults are a paper's values.
    bool hasBinaryGenes = false;     ///< A float then holds only 24 of their 32 bits.
    std::vector<Parameter> parameters;
    std::vector<const ProbeType*> probes;  ///< Those that its search can give.
    /// For functions, and four cities or more. The device outlives the search. Without it, `variation` is
    /// enough.
    std::unique_ptr<Search> (*create)(const SearchSetup&, Device&) = nullptr;
    VariationFor variation = nullptr;  ///< If it evolves a population.
    /// About how many of a GPU's threads a run can use, with every `auto` settled.
    double (*gpuThreads)(const ParameterValues&, const Problem&) = [](const ParameterValues& given,
                                                                      const Problem&) {
        return 32.0 * given.getInt("population") * given.getInt("islands");
    };
    /// Whether, with complete parameters, one search drives all devices, and need not repeat under a seed.
    bool (*isAsynchronous)(const ParameterValues&) = [](const ParameterValues&) { return false; };
    Division division = {};

    /// Throws InputError if there is none of that name.
    [[nodiscard]] const Parameter& parameter(std::string_view key) const;
    /// The given values, checked, with defaults for the rest. Throws InputError.
    [[nodiscard]] ParameterValues complete(const ParameterValues& given) const;
};

}  // namespace heuriscope
