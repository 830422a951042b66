#include "engine/run/run_spec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "engine/algorithms/registry.hpp"
#include "engine/io/instance_loader.hpp"

namespace heuriscope {

void validate(const RunSpec& spec) {
    static_cast<void>(findAlgorithm(spec.algorithm).complete(spec.parameters));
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
}

void validateStart(const RunSpec& spec, const Problem& problem) {
    if (spec.start.empty()) return;
    if (problem.routing() == nullptr || findAlgorithm(spec.algorithm).evolvesPopulation)
        throw InputError("only a route search, such as annealed-ils or gvns, can start from a tour");
    Tour all(problem.routing()->size());
    std::iota(all.begin(), all.end(), kDepot);
    Tour sorted = spec.start;
    std::ranges::sort(sorted);
    if (sorted != all || spec.start.front() != kDepot) {
        throw InputError(
            fmt::format("the tour to start from must visit each of {}'s {} cities once, depot first",
                        problem.name(), all.size()));
    }
}

RunSpec withDefaultStop(RunSpec spec, double seconds) {
    if (spec.stop == StopRules{} && !findAlgorithm(spec.algorithm).endsByItself) spec.stop.seconds = seconds;
    return spec;
}

RoutingProblem makeProblem(const RunSpec& spec, std::shared_ptr<const Instance> instance) {
    const Objective objective = spec.objective.value_or(instance->usualObjective);
    return {std::move(instance), objective, spec.rounding};
}

Problem loadProblem(const RunSpec& spec) {
    if (namesFunction(spec.instance)) return FunctionProblem(spec.instance, spec.formula, spec.bounds);
    return makeProblem(spec, loadInstance(spec.instance));
}

}  // namespace heuriscope
