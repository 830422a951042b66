#include "engine/study/files/revision.hpp"

#include <algorithm>
#include <set>

#include "engine/storage/sha256.hpp"
#include "engine/study/files/instance_paths.hpp"
#include "engine/study/files/study_json.hpp"

namespace heuriscope {
namespace {

std::string fileNameOf(const std::string& instance) {
    return std::filesystem::path(instance).filename().string();
}

void settleFormat1Precision(const Study& study, RunSpec& spec) {
    if (study.beganInFormat1 && namesFunction(spec.instance) && spec.parameters.text("precision") == "auto")
        spec.parameters.set("precision", "float");
}

/// Through text, which changes bytes that are not UTF-8 as storing does.
Json withoutPaths(Study study) {
    for (Factor& factor : study.factors) {
        for (Level& level : factor.levels) {
            if (level.settings.has("instance")) level.label.clear();
        }
    }
    settleFormat1Precision(study, study.spec);
    return parseJson(dumpJson(toJson(withInstances(std::move(study), fileNameOf))));
}

/// All that decides the objectives, the ends and the rounding in its fingerprints, apart from the files.
std::string objectivesOf(const Study& study) {
    std::string text = toJson(study.spec).at("objective").dump() + toJson(study.spec).at("rounding").dump();
    text += study.spec.depot + '\n' + study.spec.end;
    for (const Factor& factor : study.factors) {
        for (const Level& level : factor.levels) {
            for (const char* name : {"objective", "depot", "end"})
                text += level.settings.has(name) ? level.settings.text(name) : "";
        }
    }
    return text;
}

}  // namespace

Revision::Revision(Study given, std::vector<std::string> contents)
    : study(std::move(given)), fingerprints(std::move(contents)) {
    const std::vector<std::string> routes = routesNamedIn(study);
    fingerprints.resize(routes.size());
    for (std::size_t at = 0; at < routes.size(); ++at)
        contentOf_[routes[at]] = fingerprints[at].substr(0, fingerprints[at].find(' '));
}

bool Revision::isSameAs(const Revision& other) const {
    return fingerprints == other.fingerprints && withoutPaths(study) == withoutPaths(other.study);
}

std::string Revision::digestOf(const RunSpec& spec) const {
    RunSpec plain = withoutDefaults(completed(spec));
    settleFormat1Precision(study, plain);
    const auto content = contentOf_.find(spec.instance);
    plain.instance = fileNameOf(spec.instance);
    return sha256Of(dumpJson(Json::array({toJson(plain), content != contentOf_.end() ? content->second : "",
                                          nameIn(kStudyKindNames, study.kind), study.gpus, study.cores})));
}

std::optional<std::string> Revision::instanceChangedSince(const Revision& earlier) const {
    using Named = std::pair<std::string, std::string>;
    const bool whole = objectivesOf(study) == objectivesOf(earlier.study);
    const auto contentsIn = [whole](const Revision& revision) {
        std::map<Named, std::string> paths;
        for (std::size_t at = 0; const std::string& route : routesNamedIn(revision.study))
            paths[{fileNameOf(route), whole ? revision.fingerprints[at++] : revision.contentOf_.at(route)}] =
                route;
        return paths;
    };
    const auto now = contentsIn(*this);
    const auto before = contentsIn(earlier);
    std::set<std::string> gone;
    for (const auto& [named, path] : before) {
        if (!now.contains(named)) gone.insert(named.first);
    }
    for (const auto& [named, path] : now) {
        if (!before.contains(named) && gone.contains(named.first)) return path;
    }
    return {};
}

std::string Revision::differenceFrom(const Revision& other) const {
    constexpr NameTable<std::string_view, 11> kParts{{{"/kind", "of another kind"},
                                                      {"/spec/algorithm", "with another algorithm"},
                                                      {"/spec/stop", "with another stop rule"},
                                                      {"/spec/parameters", "with other parameters"},
                                                      {"/spec/objective", "with another objective"},
                                                      {"/spec/rounding", "with another rounding"},
                                                      {"/spec/seed", "with other seeds"},
                                                      {"/spec/devices", "or this one on other devices"},
                                                      {"/gpus", "or this one on other devices"},
                                                      {"/cores", "or this one on other devices"},
                                                      {"/measures", "with other measures"}}};
    if (study.spec.formula != other.study.spec.formula) return "with another formula";
    if (study.spec.data != other.study.spec.data) return "with other data";
    const Json ours = withoutPaths(study);
    const Json theirs = withoutPaths(other.study);
    for (const auto& [path, phrase] : kParts) {
        const Json::json_pointer part{std::string(path)};
        if (ours.at(part) != theirs.at(part)) return std::string(phrase);
    }
    return "with other set-ups or instances";
}

bool serves(const Outcome& run, const Trial& trial, const Study& study) {
    const auto lacks = [&](Measure measure) {
        return (measure == Measure::length || measure == Measure::latency) &&
               !namesFunction(trial.spec.instance) && std::isnan(valueOf(run, measure));
    };
    return (!trial.alone || run.beside == 1) && std::ranges::none_of(study.measures, lacks);
}

Study asRunInFormat1(Study study) {
    study.beganInFormat1 = true;
    if (study.algorithmsNamed().size() > 1) study.spec = withoutDefaults(study.spec);
    return study;
}

}  // namespace heuriscope
