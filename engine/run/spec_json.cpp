#include "engine/run/spec_json.hpp"

namespace heuriscope {
namespace {

template <class T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

template <class T>
std::optional<T> optionalAt(const Json& object, const char* key) {
    const Json value = object.value(key, Json());
    return value.is_null() ? std::nullopt : std::optional(value.get<T>());
}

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
    const Json parameters = json.value("parameters", Json::object());
    for (const auto& entry : parameters.items())
        spec.parameters.set(entry.key(), parameterFromJson(entry.value()));
    spec.devices = json.value("devices", spec.devices);
    spec.seed = json.value("seed", spec.seed);
    spec.formula = json.value("formula", spec.formula);
    spec.bounds = json.value("bounds", spec.bounds);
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

Json toJson(const RunSpec& spec) {
    Json parameters = Json::object();
    for (const auto& [name, value] : spec.parameters.all()) parameters[name] = toJson(value);
    Json json{{"instance", spec.instance},
              {"objective", spec.objective ? Json(nameIn(kObjectiveNames, *spec.objective)) : Json()},
              {"rounding", nameIn(kRoundingChoices, spec.rounding)},
              {"algorithm", spec.algorithm},
              {"parameters", parameters},
              {"devices", spec.devices},
              {"seed", spec.seed},
              {"stop",
               {{"time", orNull(spec.stop.seconds)},
                {"iterations", orNull(spec.stop.iterations)},
                {"target", orNull(spec.stop.target)},
                {"stall", orNull(spec.stop.stall)}}}};
    if (!spec.formula.empty()) json["formula"] = spec.formula;
    if (!spec.bounds.empty()) json["bounds"] = spec.bounds;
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

std::string dumpJson(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace heuriscope
