#pragma once

#include <optional>
#include <string>
#include <tuple>

#include "engine/problems/continuous/function_problem.hpp"
#include "engine/problems/routing/routing_problem.hpp"
#include "engine/run/state/edits.hpp"

namespace heuriscope {

/// A run ends at whichever comes first.
struct StopRules {
    std::optional<double> seconds;  ///< Of searching; set-up, pauses and pacing do not count.
    std::optional<std::int64_t> iterations;
    std::optional<double> target;                  ///< A cost this good or better.
    std::optional<std::int64_t> stall;             ///< Iterations in a row without a new best.
    std::optional<std::int64_t> evaluations = {};  ///< The iteration that reaches this many is the last.

    bool operator==(const StopRules&) const = default;
};

inline constexpr double kDefaultSeconds = 5;

/// A table whose columns a formula reads. Once read, its text travels with the spec, and the path only names
/// it.
struct DataFile {
    std::string path;
    std::shared_ptr<const std::string> text = {};

    bool operator==(const DataFile& other) const {
        return path == other.path && (text == other.text || (text && other.text && *text == *other.text));
    }
};

/// Everything that decides a run.
struct RunSpec {
    std::string instance;                ///< A path, a bundled name or a FunctionName.
    std::optional<Objective> objective;  ///< Without one, what the file's format is meant for.
    std::optional<Rounding> rounding;    ///< Without one, the file's rule.
    std::string algorithm = "auto";      ///< A run replaces `auto` by the one that it chose.
    ParameterValues parameters;          ///< Those left out take their defaults.
    std::string devices = "auto";
    std::uint64_t seed = 1;
    StopRules stop;
    std::string formula;  ///< With `bounds`, for the instance `formula:DIMENSION`.
    std::string bounds;
    Tour start = {};  ///< A route for every search to start from, in place of its own.
    std::vector<Edit> edits = {};
    std::string split = "auto";             ///< How several devices share the work: see split.hpp.
    std::optional<std::int64_t> sync = {};  ///< Iterations between their exchanges; 0 for none.
    std::string columns = {};             ///< What each column of a table is, where its header does not say.
    std::vector<double> startPoint = {};  ///< For a function: one of the first points, or the first mean.
    DataFile data = {};                   ///< For a formula.
    std::string depot = {};               ///< A city, as findCity takes it. Without one, the first.
    std::string end = {};                 ///< The last stop of an open route, likewise. Without one, any.

    [[nodiscard]] bool leavesAlgorithmOpen() const { return algorithm == "auto"; }
    /// What its problem would say, without loading that.
    [[nodiscard]] bool maximises() const;
    bool operator==(const RunSpec&) const = default;
};

/// What a study can vary of a problem: the instance, the objective, the depot and the end.
using ProblemChoice = std::tuple<std::string, std::optional<Objective>, std::string, std::string>;

inline ProblemChoice problemChoiceOf(const RunSpec& spec) {
    return {spec.instance, spec.objective, spec.depot, spec.end};
}

/// The roundings that users can ask for.
inline constexpr NameTable<std::optional<Rounding>, 5> kRoundingChoices{{{"file", std::nullopt},
                                                                         {"nearest", Rounding::nearest},
                                                                         {"floor", Rounding::floor},
                                                                         {"ceil", Rounding::ceil},
                                                                         {"none", Rounding::none}}};

/// Throws InputError unless the algorithm, its parameters, their edits and the stop rules make sense.
void validate(const RunSpec& spec);

/// The algorithm that it names, or for `auto` all that take its parameters and edits, and the problem if one
/// is given. Throws InputError if there is none.
std::vector<const Algorithm*> candidatesFor(const RunSpec& spec, const Problem* problem = nullptr);

/// With every parameter, and its edits parsed and in order, unless the algorithm is open. Throws InputError.
RunSpec completed(RunSpec spec);
/// With only those parameters that differ from its algorithm's defaults.
RunSpec withoutDefaults(RunSpec spec);

/// Naming its data file, but without the text, for where it is shown or kept many times over.
RunSpec withoutDataText(RunSpec spec);

/// With a number for each variable, where the spec has one for all. Throws InputError.
std::vector<double> startPointOf(const RunSpec& spec, const Problem& problem);
/// Throws InputError unless the spec's first route or point, if it has one, suits the problem.
void validateStart(const RunSpec& spec, const Problem& problem);

/// Whether it asks for a single device of this machine, and for no split of the work.
bool asksForOneLocalDevice(const RunSpec& spec);

/// Gives a time limit to a run that has no stop rule and would never end.
RunSpec withDefaultStop(RunSpec spec, double seconds = kDefaultSeconds);

/// Its own; or what the file's format is meant for, and its open form if the spec has an end.
Objective objectiveOf(const RunSpec& spec, Objective usual);
/// Throws InputError.
RoutingProblem makeProblem(const RunSpec& spec, std::shared_ptr<const Instance> instance);

}  // namespace heuriscope
