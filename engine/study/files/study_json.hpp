#pragma once

#include "engine/run/state/spec_json.hpp"
#include "engine/study/files/study_text.hpp"

namespace heuriscope {

/// With the devices that it has settled on.
Json toJson(const Study& study);

}  // namespace heuriscope
