#include "engine/run/spec_json.hpp"

namespace heuriscope {
namespace {

ParameterValue parameterFromJson(const Json& json) {
    if (json.is_number_integer()) return json.get<std::int64_t>();
    if (json.is_number()) return json.get<double>();
    if (json == "auto") return Automatic{};
    return json.get<std::string>();
}

RunSpec readSpec(const Json& json) {
    RunSpec spec;
    spec.instance = json.value("instance", spec.instance);
    if (const auto objective = optionalAt<std::string>(json, "objective")) {
        spec.objective = requireIn(kObjectiveNames, *objective, "objective");
    }
    spec.rounding = requireIn(kRoundingChoices, json.value("rounding", std::string("file")), "rounding");
    spec.algorithm = json.value("algorithm", spec.algorithm);
    spec.parameters = parametersFromJson(json.value("parameters", Json::object()));
    spec.devices = json.value("devices", spec.devices);
    spec.seed = json.value("seed", spec.seed);
    spec.formula = json.value("formula", spec.formula);
    spec.bounds = json.value("bounds", spec.bounds);
    spec.columns = json.value("columns", spec.columns);
    spec.split = json.value("split", spec.split);
    spec.sync = optionalAt<std::int64_t>(json, "sync");
    spec.start = json.value("start", spec.start);
    for (const Json& edit : json.value("edits", Json::array()))
        spec.edits.push_back({edit.at("iteration"), edit.at("name"), parameterFromJson(edit.at("value"))});
    const Json stop = json.value("stop", Json::object());
    spec.stop = {optionalAt<double>(stop, "time"), optionalAt<std::int64_t>(stop, "iterations"),
                 optionalAt<double>(stop, "target"), optionalAt<std::int64_t>(stop, "stall")};
    return spec;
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

ParameterValues parametersFromJson(const Json& json) {
    ParameterValues values;
    for (const auto& entry : json.items()) values.set(entry.key(), parameterFromJson(entry.value()));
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
    if (!spec.columns.empty()) json["columns"] = spec.columns;
    if (!spec.formula.empty()) json["formula"] = spec.formula;
    if (!spec.bounds.empty()) json["bounds"] = spec.bounds;
    if (spec.split != RunSpec().split) json["split"] = spec.split;
    if (spec.sync) json["sync"] = *spec.sync;
    if (!spec.start.empty()) json["start"] = spec.start;
    for (const Edit& edit : spec.edits)
        json["edits"].push_back(
            {{"iteration", edit.iteration}, {"name", edit.name}, {"value", toJson(edit.value)}});
    return json;
}

RunSpec specFromJson(const Json& json) {
    try {
        RunSpec spec = readSpec(json);
        validate(spec);
        return spec;
    } catch (const Json::exception& error) {
        throw InputError(std::string("not a run specification: ") + error.what());
    }
}

bool isShallowJson(std::string_view text) {
    constexpr int kDeepest = 32;
    int depth = 0;
    bool inString = false;
    for (std::size_t at = 0; at < text.size() && depth <= kDeepest; ++at) {
        const char letter = text[at];
        if (letter == '"') inString = !inString;
        if (inString && letter == '\\') ++at;
        if (!inString && (letter == '[' || letter == '{')) ++depth;
        if (!inString && (letter == ']' || letter == '}')) --depth;
    }
    return depth <= kDeepest;
}

std::string dumpJson(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace heuriscope
