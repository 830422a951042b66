#include "engine/study/design/proposals.hpp"

#include <algorithm>
#include <filesystem>

#include "engine/algorithms/registry.hpp"
#include "engine/scripts/script.hpp"

namespace heuriscope {
namespace {

constexpr NameTable<std::string_view, 6> kInstancesBySize{{{"100", "uniform100"},
                                                           {"300", "clustered300"},
                                                           {"1000", "uniform1000"},
                                                           {"2000", "clustered2000"},
                                                           {"5000", "clustered5000"},
                                                           {"10000", "uniform10000"}}};

/// Five across the part of its range that is of use.
std::vector<std::string> spreadOf(const Parameter& parameter) {
    constexpr int kSteps = 4;
    constexpr double kHighest = 256;
    const double highest = std::min(parameter.highest, std::max(kHighest, 16 * parameter.lowest));
    const SliderRange range = parameter.slider.value_or(
        SliderRange{parameter.lowest, highest, parameter.lowest > 0 && highest > 16 * parameter.lowest});
    std::vector<std::string> values;
    for (int step = 0; step <= kSteps; ++step) {
        const std::string text = valueAlong(parameter, range, static_cast<double>(step) / kSteps);
        if (values.empty() || values.back() != text) values.push_back(text);
    }
    return values;
}

}  // namespace

std::vector<std::string> variablesOf(StudyKind kind, const RunSpec& spec) {
    const Algorithm& algorithm = findAlgorithm(spec.algorithm);
    const char* size = namesFunction(spec.instance) ? "dimension" : "cities";
    if (kind == StudyKind::speedup && algorithm.division.parameter.empty()) return {size};
    if (kind == StudyKind::speedup) return {algorithm.division.parameter, size};
    std::vector<std::string> names;
    for (const bool withSlider : {true, false}) {
        for (const Parameter& parameter : algorithm.parameters) {
            if (parameter.slider.has_value() == withSlider) names.push_back(parameter.name);
        }
    }
    if (kind == StudyKind::sweep) names.emplace_back("algorithm");
    return names;
}

std::vector<std::string> proposeValues(StudyKind kind, const RunSpec& spec, const std::string& variable,
                                       const std::optional<Problem>& problem) {
    const Algorithm& algorithm = findAlgorithm(spec.algorithm);
    if (variable == "dimension" && FunctionName::parse(spec.instance).isBbob())
        return {"2", "10", "40", "200"};
    if (variable == "dimension") return {"4", "16", "64", "256", "1024"};
    if (variable == "cities") return {"100", "300", "1000", "2000"};
    if (kind == StudyKind::speedup && algorithm.evolvesPopulation)
        return {"32", "128", "512", "2048", "8192"};
    if (kind == StudyKind::speedup) {
        std::vector<std::string> sizes;
        for (const int size : {1, 4, 16, 64, 256}) {
            if (size >= algorithm.parameter(variable).lowest) sizes.push_back(std::to_string(size));
        }
        return sizes;
    }
    if (variable != "algorithm") {
        const Parameter& parameter = algorithm.parameter(variable);
        return parameter.choices.empty() ? spreadOf(parameter) : parameter.choices;
    }
    std::vector<std::string> names;
    for (const Algorithm& other : algorithms()) {
        if (!problem || other.takes(*problem)) names.push_back(other.name);
    }
    for (const Script* script : openedScripts()) {
        const std::string file = fileOfScript(script->name);
        if (script->algorithm && file.ends_with(".py") && (!problem || script->algorithm->takes(*problem)))
            names.push_back(findScript(file) == script ? file : script->name);
    }
    return names;
}

Factor factorFor(const std::string& variable, const std::vector<std::string>& values) {
    if (variable != "cities") return Factor::of(variable, values);
    Factor factor{variable};
    for (const std::string& size : values)
        factor.levels.emplace_back(Level{size})
            .settings.set("instance", std::string(requireIn(kInstancesBySize, size, "number of cities")));
    return factor;
}

Study proposeStudy(StudyKind kind, const RunSpec& spec) {
    constexpr double kSecondsEach = 0.25;
    constexpr int kTimedRepeats = 5;
    const char* opening =
        kind == StudyKind::speedup ? "Speedup of " : (kind == StudyKind::sweep ? "Sweep of " : "Tuning ");
    Study study{
        .kind = kind,
        .title = opening + fileOfScript(spec.algorithm) + " on " +
                 printable(std::filesystem::path(fileOfScript(spec.instance)).stem().string()),
        // A form lists every parameter, and another algorithm must not inherit those that nobody chose.
        .spec = withoutDefaults(spec)};
    study.spec.stop = {kSecondsEach, {}, {}, {}};
    study.spec.edits.clear();
    study.spec.start.clear();
    study.spec.startPoint.clear();
    if (kind == StudyKind::speedup) study.seeds = kTimedRepeats;
    if (kind == StudyKind::tuning) return study;
    const std::string first = variablesOf(kind, spec).front();
    study.factors = {factorFor(first, proposeValues(kind, spec, first))};
    return study;
}

}  // namespace heuriscope
