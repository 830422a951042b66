#pragma once

#include "engine/core/division.hpp"

namespace heuriscope {

struct Variation;
/// A population algorithm's rule under complete parameters. Throws InputError.
using VariationFor = Variation (*)(const ParameterValues&, const Problem&);

/// In place of an algorithm's name: the best suited of those that take the problem and the parameters.
inline constexpr const char* kAutomaticAlgorithm = "auto";

/// The suitability of the usual choice for a kind of problem. At 0, only parameters lead to an algorithm.
inline constexpr double kUsualSuitability = 1;

class UnknownParameter : public InputError {
public:
    UnknownParameter(const std::string& message, std::string_view key) : InputError(message), name(key) {}

    std::string name;
};

/// In the order in which courses take them.
enum class Family { construction, localSearch, evolutionary, swarm };

inline constexpr NameTable<Family, 4> kFamilyNames{{{"construction", Family::construction},
                                                    {"local search", Family::localSearch},
                                                    {"evolutionary", Family::evolutionary},
                                                    {"swarm", Family::swarm}}};

struct Algorithm {
    std::string name;
    std::string title;
    Family family = Family::evolutionary;
    std::string summary;                  ///< How it works, in a sentence.
    std::string iteration;                ///< What one iteration is.
    std::string offspring = "Offspring";  ///< What a new member of its population is called.
    std::string evaluation = "Moves";     ///< What it counts as evaluations, if it has no genes.
    bool endsByItself = false;
    bool evolvesPopulation = false;  ///< Of genes: a point, or a route's random keys.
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
    /// Whether a generation is so small that `--devices auto` should take the CPU. Null for never.
    bool (*isQuickerOnCpu)(const SearchSetup&) = nullptr;
    /// Whether, with complete parameters, one search drives all devices, and need not repeat under a seed.
    bool (*isAsynchronous)(const ParameterValues&) = [](const ParameterValues&) { return false; };
    Division division = {};
    ProblemClass problems = kAllProblems;
    /// For one of its problems, with complete parameters and a device for each worker; `auto` takes the
    /// highest. Where the run must repeat, it is shown no time limit, and one CPU thread for each device.
    double (*suitability)(const SearchSetup&, std::span<const DeviceInfo>) =
        [](const SearchSetup&, std::span<const DeviceInfo>) { return 0.0; };

    [[nodiscard]] bool takes(const Problem& problem) const { return problems.contains(problem); }
    /// Throws UnknownParameter.
    [[nodiscard]] const Parameter& parameter(std::string_view key) const;
    /// The given values, checked, with defaults for the rest. Throws InputError.
    [[nodiscard]] ParameterValues complete(const ParameterValues& given) const;
};

}  // namespace heuriscope
