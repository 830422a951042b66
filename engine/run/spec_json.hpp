#pragma once

#include <string>

#include "engine/run/run_spec.hpp"
#include "engine/support/json.hpp"

namespace heuriscope {

template <class T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

/// None where the key is missing or null.
template <class T>
std::optional<T> optionalAt(const Json& object, const char* key) {
    const Json value = object.value(key, Json());
    return value.is_null() ? std::nullopt : std::optional(value.get<T>());
}

Json toJson(const RunSpec& spec);
Json toJson(const ParameterValues& values);
Json toJson(const ParameterValue& value);

/// Unchecked. Throws Json::exception.
ParameterValues parametersFromJson(const Json& json);

/// Keys that are left out take their defaults. Throws InputError.
RunSpec specFromJson(const Json& json);

/// Copying a value recurses, so one that is nested without end would overflow the stack.
bool isShallowJson(std::string_view text);

/// One line. Bytes that are not UTF-8, as in some file names, are replaced instead of throwing.
std::string dumpJson(const Json& json);

}  // namespace heuriscope
