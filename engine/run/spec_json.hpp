#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "engine/run/run_spec.hpp"

namespace heuriscope {

using Json = nlohmann::ordered_json;

Json toJson(const RunSpec& spec);
Json toJson(const ParameterValue& value);

/// Keys that are left out take their defaults. Throws InputError.
RunSpec specFromJson(const Json& json);

/// One line. Bytes that are not UTF-8, as in some file names, are replaced instead of throwing.
std::string dumpJson(const Json& json);

}  // namespace heuriscope
