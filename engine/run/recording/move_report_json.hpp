#pragma once

#include "engine/algorithms/insight.hpp"
#include "engine/run/spec_json.hpp"

namespace heuriscope {

/// All but the trace's two routes.
Json toJson(const MoveReport& report);

/// Throws Damaged, or Json::exception.
MoveReport moveReportFrom(const Json& json, Tour start, Tour kept);

}  // namespace heuriscope
