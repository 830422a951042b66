#include "engine/run/run_spec.hpp"

#include <fmt/core.h>

#include "engine/algorithms/registry.hpp"
#include "engine/io/instance_loader.hpp"
#include "engine/run/islands/split.hpp"
#include "engine/run/recording/run_file.hpp"

namespace heuriscope {

void validate(const RunSpec& spec) {
    const Algorithm& algorithm = findAlgorithm(spec.algorithm);
    static_cast<void>(algorithm.complete(spec.parameters));
    checkedEdits(spec.edits, algorithm);
    const StopRules& stop = spec.stop;
    const auto require = [](const auto& value, bool (*holds)(double), std::string_view rule) {
        if (!value) return;
        const auto number = static_cast<double>(*value);
        if (!std::isfinite(number) || !holds(number))
            throw InputError(fmt::format("{}, not {}", rule, *value));
    };
    const auto positive = [](double number) { return number > 0; };
    const auto notNegative = [](double number) { return number >= 0; };
    require(stop.seconds, positive, "the time limit must be above 0 seconds");
    require(stop.iterations, notNegative, "the iteration limit must be 0 or more");
    if (namesFunction(spec.instance)) {
        if (spec.objective || spec.rounding)
            throw InputError("an objective and a rounding are for routes, not for a function");
        require(
            stop.target, [](double) { return true; }, "the target cost must be finite");
    } else {
        if (!spec.formula.empty() || !spec.bounds.empty())
            throw InputError(
                "a formula and bounds go with the instance formula:DIMENSION, such as formula:10");
        require(stop.target, notNegative, "the target cost must be 0 or more");
    }
    require(stop.stall, positive, "the stall limit must be 1 iteration or more");
    require(spec.sync, notNegative, "the iterations between exchanges must be 0 or more");
    parseSplit(spec.split);
}

void validateStart(const RunSpec& spec, const Problem& problem) {
    if (spec.start.empty()) return;
    if (problem.routing() == nullptr) throw InputError("a function cannot start from a tour");
    if (const int size = problem.routing()->size(); !visitsEachOnce(spec.start, size)) {
        throw InputError(
            fmt::format("the tour to start from must visit each of {}'s {} cities once, depot first",
                        problem.name(), size));
    }
}

bool asksForOneLocalDevice(const RunSpec& spec) {
    return spec.split == RunSpec().split && spec.devices.find_first_of(",/") == std::string::npos;
}

RunSpec withDefaultStop(RunSpec spec, double seconds) {
    if (spec.stop == StopRules{} && !findAlgorithm(spec.algorithm).endsByItself) spec.stop.seconds = seconds;
    return spec;
}

std::shared_ptr<const Instance> loadCities(const std::string& source, std::string_view columns) {
    if (!Database::recognises(source)) return loadInstance(source, columns);
    if (auto instance = RunFile(source).instance()) return instance;
    throw InputError(printable(source) + ": it is a run on a function, and holds no cities");
}

RoutingProblem makeProblem(const RunSpec& spec, std::shared_ptr<const Instance> instance) {
    const Objective objective = spec.objective.value_or(instance->usualObjective);
    return {std::move(instance), objective, spec.rounding};
}

Problem loadProblem(const RunSpec& spec) {
    if (namesFunction(spec.instance)) return FunctionProblem(spec.instance, spec.formula, spec.bounds);
    return makeProblem(spec, loadCities(spec.instance, spec.columns));
}

}  // namespace heuriscope
