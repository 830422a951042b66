#include <fmt/core.h>

#include <algorithm>

#include "engine/study/study.hpp"

namespace heuriscope {
namespace {

constexpr int kStudyVersion = 1;

void requireKnownKeys(const Json& json, std::string_view known) {
    if (!json.is_object())
        throw InputError(inQuotes(dumpJson(json)) + " should be an object with any of " + std::string(known));
    for (const auto& entry : json.items()) {
        if (std::ranges::count(words(known), entry.key()) == 0)
            throw InputError(fmt::format("unknown key {}; choose from {}", inQuotes(entry.key()), known));
    }
}

Factor factorFrom(const Json& json) {
    requireKnownKeys(json, "name values");
    Factor factor{printable(json.at("name").get<std::string>())};
    for (Json value : json.value("values", Json::array())) {
        if (!value.is_object()) value = {{factor.name, value}};
        const auto label = optionalAt<std::string>(value, "label");
        value.erase("label");
        Level level{{}, parametersFromJson(value)};
        for (const auto& [name, setting] : level.settings.all())
            level.label += (level.label.empty() ? "" : ", ") + toText(setting);
        level.label = printable(label.value_or(level.label));
        factor.levels.push_back(std::move(level));
    }
    return factor;
}

Table paperFrom(const Json& json) {
    Table table{"paper", json.at("title"), json.at("columns")};
    for (const Json& row : json.at("rows")) {
        if (row.size() != table.columns.size())
            throw InputError("a row of the paper's table does not fit its columns");
        auto& cells = table.rows.emplace_back();
        for (const Json& cell : row)
            cells.push_back(cell.is_string() ? Table::Cell(cell.get<std::string>())
                                             : Table::Cell(cell.get<double>(), 6));
    }
    return table;
}

Study studyFrom(Json json, bool quick) {
    if (json.is_object() && json.value("version", kStudyVersion) > kStudyVersion)
        throw InputError("a newer Heuriscope wrote it. Update to open it");
    if (quick && json.contains("quick")) json.merge_patch(Json(json["quick"]));
    requireKnownKeys(
        json, "version kind title text spec vary instances seeds measures budget paper quick gpus cores");
    Study study{requireIn(kStudyKindNames, json.value("kind", "sweep"), "kind of study"),
                printable(json.value("title", "Study")), json.value("text", "")};
    study.instances = json.value("instances", study.instances);
    Json spec = json.at("spec");
    requireKnownKeys(
        spec,
        "instance objective rounding algorithm parameters devices seed stop columns formula bounds "
        "split sync start edits");
    if (spec.contains("stop")) requireKnownKeys(spec["stop"], "time iterations target stall");
    if (!study.instances.empty()) spec["instance"] = study.instances.front();
    if (!spec.contains("algorithm") && namesFunction(spec.value("instance", "")))
        spec["algorithm"] = kDefaultForFunctions;
    study.spec = specFromJson(spec);
    for (const Json& factor : json.value("vary", Json::array())) study.factors.push_back(factorFrom(factor));
    study.seeds = static_cast<int>(std::clamp(json.value("seeds", 10.0), -1e9, 1e9));
    study.measures.clear();
    for (const std::string& name : json.value("measures", std::vector<std::string>{"cost"}))
        study.measures.push_back(requireIn(kMeasureNames, name, "measure"));
    study.budget = json.value("budget", study.budget);
    if (json.contains("paper")) study.paper = paperFrom(json["paper"]);
    study.gpus = json.value("gpus", study.gpus);
    study.cores = json.value("cores", study.cores);
    return study;
}

}  // namespace

Study parseStudy(std::string_view text, const std::string& file, bool quick) {
    try {
        if (!isShallowJson(text)) throw InputError("it is nested too deeply");
        Study study = studyFrom(Json::parse(text), quick);
        validate(study);
        return study;
    } catch (const Json::parse_error& error) {
        const std::string_view said = error.what();
        throw InputError(
            printable(file), 1 + static_cast<int>(std::ranges::count(text.substr(0, error.byte - 1), '\n')),
            "it is not JSON" + printable(said.substr(std::min(said.find(": "), said.size()), 200)));
    } catch (const Json::exception& error) {
        const std::string_view said = error.what();
        throw InputError(printable(file) +
                         ": it is not a study:" + printable(said.substr(said.find(']') + 1)));
    } catch (const InputError& error) {
        throw InputError(printable(file) + ": " + error.what());
    }
}

Json toJson(const Study& study) {
    Json json{{"version", kStudyVersion},     {"kind", nameIn(kStudyKindNames, study.kind)},
              {"title", study.title},         {"text", study.text},
              {"spec", toJson(study.spec)},   {"vary", Json::array()},
              {"instances", study.instances}, {"seeds", study.seeds}};
    for (const Factor& factor : study.factors) {
        Json values = Json::array();
        for (const Level& level : factor.levels) {
            values.push_back(toJson(level.settings));
            values.back()["label"] = level.label;
        }
        json["vary"].push_back({{"name", factor.name}, {"values", values}});
    }
    for (const Measure measure : study.measures) json["measures"].push_back(nameIn(kMeasureNames, measure));
    if (study.kind == StudyKind::tuning) json["budget"] = study.budget;
    if (study.paper) {
        Json rows = Json::array();
        for (const auto& row : study.paper->rows) {
            rows.push_back(Json::array());
            for (const Table::Cell& cell : row)
                rows.back().push_back(cell.isNumber ? Json(parseReal(cell.text).value()) : Json(cell.text));
        }
        json["paper"] = {{"title", study.paper->title}, {"columns", study.paper->columns}, {"rows", rows}};
    }
    json["gpus"] = study.gpus;
    json["cores"] = study.cores;
    return json;
}

}  // namespace heuriscope
