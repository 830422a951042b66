#include "engine/scripts/script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "engine/population/population_sample.hpp"
#include "engine/problems/continuous/function_name.hpp"
#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/one_thread.hpp"
#include "engine/scripts/script_search.hpp"
#include "engine/support/json_field.hpp"

namespace heuriscope {
namespace {

constexpr std::string_view kProblemPrefix = "black-box:";

struct KnownScripts {
    std::mutex mutex;
    std::deque<Script> all;  ///< Runs and views point into it.
};

KnownScripts& knownScripts() {
    static KnownScripts known;
    return known;
}

bool hasVersion(std::string_view name) {
    constexpr std::size_t kDigits = 8;
    const std::size_t at = name.find_last_not_of("0123456789abcdef");
    return at != std::string_view::npos && name[at] == '@' && name.size() == at + 1 + kDigits;
}

bool pathEndsWith(const std::filesystem::path& path, std::string_view name) {
    std::string end = std::filesystem::path(name).lexically_normal().string();
    while (end.starts_with("../")) end.erase(0, 3);
    return path == end || path.string().ends_with('/' + end);
}

Parameter parameterDeclaredBy(const JsonField& json) {
    constexpr double kWidestLinear = 1000;
    const std::string name = printable(json.at("name").get<std::string>());
    std::string label = upperCased(name.substr(0, 1)) + name.substr(std::min<std::size_t>(name.size(), 1));
    std::ranges::replace(label, '_', ' ');
    const std::string help = printable(json.value("help", ""));
    const JsonField first = json.at("default");
    Parameter parameter;
    if (first.json().is_boolean()) {
        parameter = live(choiceParameter(name, label, help, {"on", "off"}, first.get<bool>() ? "on" : "off"));
        parameter.isSwitch = true;
    } else if (first.json().is_string()) {
        parameter = live(choiceParameter(
            name, label, help, json.at("choices").get<std::vector<std::string>>(), first.get<std::string>()));
    } else {
        const double lowest = json.at("range").at(0);
        const double highest = json.at("range").at(1);
        if (!(lowest < highest)) json.at("range").expected("a lowest and a highest value");
        parameter = live(first.json().is_number_integer()
                             ? wholeParameter(name, label, help, lowest, highest, first.get<std::int64_t>())
                             : realParameter(name, label, help, lowest, highest, first.get<double>()),
                         SliderRange{lowest, highest, lowest > 0 && highest >= kWidestLinear * lowest});
    }
    static_cast<void>(parameter.parse(toText(parameter.defaultValue)));
    return parameter;
}

constexpr ProblemClass kRoundTrips{
    "the symmetric TSP, as a round trip with no fixed edges", [](const Problem& problem) {
        const auto* routing = problem.as<RoutingProblem>();
        return kSymmetricTsp.contains(problem) && !routing->isOpen() && !routing->hasFixedEdges();
    }};

Algorithm algorithmDeclaredBy(const JsonField& json, const Script& script) {
    static constexpr NameTable<ProblemClass, 4> kClasses{
        {{"any", kAllProblems}, {"tsp", kRoundTrips}, {"routes", kRoutes}, {"functions", kFunctions}}};
    Algorithm algorithm;
    algorithm.name = script.name;
    algorithm.title = fileOfScript(script.name);
    algorithm.family = Family::localSearch;
    algorithm.summary = script.summary;
    algorithm.iteration = "one yield of the script";
    algorithm.offspring = "Yielded";
    algorithm.evaluation = "Tours";
    algorithm.isPublished = false;
    algorithm.probes = {&probeType<PopulationSample>()};
    algorithm.create = makeScriptSearch;
    algorithm.problems = requireIn(kClasses, json.at("solves").get<std::string>(), "kind of problem");
    for (const JsonField& parameter : json.elementsAt("parameters"))
        algorithm.parameters.push_back(parameterDeclaredBy(parameter));
    return onOneThread(std::move(algorithm));
}

std::vector<Interval> boundsDeclaredBy(const JsonField& json) {
    std::vector<Interval> bounds(std::clamp(json.value("keys", 0), 0, kMostDimensions + 1));
    for (const JsonField& pair : json.elementsAt("bounds")) {
        bounds.push_back({pair.at(0), pair.at(1)});
        if (bounds.back().lower > bounds.back().upper) pair.expected("a lower and an upper bound");
    }
    if (bounds.empty() || bounds.size() > kMostDimensions) json.expected("an algorithm or a problem");
    return bounds;
}

std::string notOpenedText(const std::vector<std::string>& names) {
    const std::string file = printable(fileOfScript(names.front()));
    const std::string others = names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "";
    const Script* namesake = findScript(file);
    if (namesake != nullptr && namesake->code)
        return fmt::format("this needs another version of {}{}; the script has changed since", file, others);
    return fmt::format(
        "this needs the script {}{}, and a script runs only if you name it: with --script, or with File > "
        "Open "
        "a script",
        file, others);
}

}  // namespace

ScriptsNotOpened::ScriptsNotOpened(std::vector<std::string> lacking)
    : InputError(notOpenedText(lacking)), names(std::move(lacking)) {}

const ScriptCode& Script::requireCode() const {
    if (!code) throw ScriptsNotOpened({name});
    return *code;
}

bool namesScript(std::string_view name) {
    return (name.ends_with(".py") && !name.starts_with(kProblemPrefix)) || hasVersion(name);
}

std::string fileOfScript(std::string_view name) {
    if (!hasVersion(name)) return std::string(name);
    if (name.starts_with(kProblemPrefix)) name.remove_prefix(name.find(':', kProblemPrefix.size()) + 1);
    return std::string(name.substr(0, name.rfind('@')));
}

const Script& addScript(const std::string& name, const JsonField& description,
                        std::optional<ScriptCode> code) {
    if (!hasVersion(name) || printable(name) != name || name.find('/') != std::string::npos)
        throw InputError(inQuotes(name) + " is not a script's name and version");
    if (const Script* known = findScript(name); known != nullptr && !code) return *known;
    Script script{name, dumpJson(description.json()), printable(description.value("summary", ""))};
    if (description.find("solves")) {
        script.algorithm = algorithmDeclaredBy(description, script);
    } else {
        script.bounds = boundsDeclaredBy(description);
        if (!name.starts_with(kProblemPrefix))
            script.name = fmt::format("{}{}:{}", kProblemPrefix, script.bounds.size(), name);
        if (FunctionName::parse(script.name).dimension != std::ssize(script.bounds))
            description.expected("a problem with as many variables as its name says");
    }
    script.code = std::move(code);
    const std::scoped_lock lock(knownScripts().mutex);
    return knownScripts().all.emplace_back(std::move(script));
}

const Script* findScript(std::string_view name) {
    const std::scoped_lock lock(knownScripts().mutex);
    const bool isExact = hasVersion(name);
    const Script* found = nullptr;
    for (const Script& script : knownScripts().all) {
        const bool fits =
            isExact ? script.name == name : script.code && pathEndsWith(script.code->path, name);
        if (fits && (found == nullptr || script.code)) found = &script;
    }
    return found;
}

const Script& requireScript(std::string_view name) {
    const Script* script = findScript(name);
    if (script == nullptr) throw ScriptsNotOpened({std::string(name)});
    return *script;
}

std::vector<const Script*> openedScripts() {
    const std::scoped_lock lock(knownScripts().mutex);
    std::vector<const Script*> latest;
    for (const Script& script : knownScripts().all) {
        if (!script.code) continue;
        const auto earlier =
            std::ranges::find(latest, script.code->path, [](const Script* one) { return one->code->path; });
        (earlier != latest.end() ? *earlier : latest.emplace_back()) = &script;
    }
    return latest;
}

std::vector<std::string> unopenedAmong(const std::vector<std::string>& names) {
    std::vector<std::string> lacking;
    for (const std::string& name : names) {
        if (!namesScript(name) || std::ranges::count(lacking, name) > 0) continue;
        if (const Script* script = findScript(name); script == nullptr || !script->code)
            lacking.push_back(name);
    }
    return lacking;
}

void requireOpened(const std::vector<std::string>& names) {
    if (auto lacking = unopenedAmong(names); !lacking.empty()) throw ScriptsNotOpened(std::move(lacking));
}

}  // namespace heuriscope
