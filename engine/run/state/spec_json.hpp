#pragma once

#include "engine/run/state/spec_text.hpp"
#include "engine/support/json_field.hpp"

namespace heuriscope {

template <class T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

Json toJson(const RunSpec& spec);
Json toJson(const ParameterValues& values);
Json toJson(const ParameterValue& value);

// These two check no names or ranges. They throw InputError.
ParameterValue parameterFromJson(const JsonField& json);
ParameterValues parametersFromJson(const JsonField& json);

/// Keys that are left out take their defaults. Throws InputError.
RunSpec specFromJson(const JsonField& json);

}  // namespace heuriscope
