// The key "scripts" of a spec or a study, which lets it be shown without running any of them.
#pragma once

#include "engine/support/json_field.hpp"

namespace heuriscope {

/// Adds the descriptions of those names that are of scripts, if any is.
void describeScripts(const std::vector<std::string>& names, Json& object);
/// Makes them known, but not able to run. Throws InputError.
void learnScripts(const JsonField& object);

}  // namespace heuriscope
