#include "engine/run/state/spec_json.hpp"

#include "engine/scripts/script_json.hpp"

namespace heuriscope {
namespace {

/// An id may be written as a number.
std::string cityAt(const JsonField& json, std::string_view key) {
    const auto city = json.find(key);
    if (!city) return {};
    return city->json().is_number_integer() ? city->json().dump() : city->get<std::string>();
}

}  // namespace

Json toJson(const ParameterValue& value) {
    return std::visit(
        []<class T>(const T& held) -> Json {
            if constexpr (std::is_same_v<T, Automatic>) {
                return "auto";
            } else {
                return held;
            }
        },
        value);
}

Json toJson(const ParameterValues& values) {
    Json json = Json::object();
    for (const auto& [name, value] : values.all()) json[name] = toJson(value);
    return json;
}

ParameterValue parameterFromJson(const JsonField& json) {
    if (json.json().is_number_integer()) return json.get<std::int64_t>();
    if (json.json().is_number()) return json.get<double>();
    if (!json.json().is_string()) json.expected("a number, or text in quotes");
    if (json.json() == "auto") return Automatic{};
    return json.get<std::string>();
}

ParameterValues parametersFromJson(const JsonField& json) {
    ParameterValues values;
    for (const auto& [name, value] : json.members()) values.set(name, parameterFromJson(value));
    return values;
}

Json toJson(const RunSpec& spec) {
    Json json{{"instance", spec.instance},
              {"objective", spec.objective ? Json(nameIn(kObjectiveNames, *spec.objective)) : Json()},
              {"rounding", nameIn(kRoundingChoices, spec.rounding)},
              {"algorithm", spec.algorithm},
              {"parameters", toJson(spec.parameters)},
              {"devices", spec.devices},
              {"seed", spec.seed},
              {"stop",
               {{"time", orNull(spec.stop.seconds)},
                {"iterations", orNull(spec.stop.iterations)},
                {"target", orNull(spec.stop.target)},
                {"stall", orNull(spec.stop.stall)}}}};
    if (spec.stop.evaluations) json["stop"]["evaluations"] = *spec.stop.evaluations;
    if (!spec.depot.empty()) json["depot"] = spec.depot;
    if (!spec.end.empty()) json["end"] = spec.end;
    if (!spec.columns.empty()) json["columns"] = spec.columns;
    if (!spec.formula.empty()) json["formula"] = spec.formula;
    if (!spec.bounds.empty()) json["bounds"] = spec.bounds;
    if (!spec.data.path.empty())
        json["data"] =
            spec.data.text ? Json{{"file", spec.data.path}, {"text", *spec.data.text}} : Json(spec.data.path);
    if (spec.split != RunSpec().split) json["split"] = spec.split;
    if (spec.sync) json["sync"] = *spec.sync;
    describeScripts({spec.algorithm, spec.instance}, json);
    if (!spec.start.empty()) json["start"] = spec.start;
    if (!spec.startPoint.empty()) json["start_point"] = spec.startPoint;
    for (const Edit& edit : spec.edits)
        json["edits"].push_back(
            {{"iteration", edit.iteration}, {"name", edit.name}, {"value", toJson(edit.value)}});
    return json;
}

RunSpec specFromJson(const JsonField& json) {
    learnScripts(json);
    RunSpec spec;
    spec.instance = json.value("instance", spec.instance);
    if (const auto objective = optionalAt<std::string>(json, "objective"))
        spec.objective = requireIn(kObjectiveNames, *objective, "objective");
    spec.rounding = requireIn(kRoundingChoices, json.value("rounding", "file"), "rounding");
    spec.depot = cityAt(json, "depot");
    spec.end = cityAt(json, "end");
    spec.algorithm = json.value("algorithm", spec.algorithm);
    if (const auto parameters = json.find("parameters")) spec.parameters = parametersFromJson(*parameters);
    spec.devices = json.value("devices", spec.devices);
    spec.seed = json.value("seed", spec.seed);
    spec.formula = json.value("formula", spec.formula);
    spec.bounds = json.value("bounds", spec.bounds);
    if (const auto data = json.find("data"); data && data->json().is_object()) {
        spec.data = {data->at("file"),
                     std::make_shared<const std::string>(data->at("text").get<std::string>())};
    } else {
        spec.data.path = json.value("data", "");
    }
    spec.columns = json.value("columns", spec.columns);
    spec.split = json.value("split", spec.split);
    spec.sync = optionalAt<std::int64_t>(json, "sync");
    spec.start = json.value("start", spec.start);
    spec.startPoint = json.value("start_point", spec.startPoint);
    for (const JsonField& edit : json.elementsAt("edits"))
        spec.edits.push_back({edit.at("iteration"), edit.at("name"), parameterFromJson(edit.at("value"))});
    if (const auto stop = json.find("stop"))
        spec.stop = {optionalAt<double>(*stop, "time"), optionalAt<std::int64_t>(*stop, "iterations"),
                     optionalAt<double>(*stop, "target"), optionalAt<std::int64_t>(*stop, "stall"),
                     optionalAt<std::int64_t>(*stop, "evaluations")};
    validate(spec);
    return spec;
}

std::string specText(const RunSpec& spec) {
    return dumpJson(toJson(spec));
}

RunSpec parseSpec(std::string_view text) {
    return specFromJson(parseJson(text));
}

}  // namespace heuriscope
