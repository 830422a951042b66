// A cost beside its published value, for people and for programs.
#pragma once

#include "engine/problem/catalogue.hpp"
#include "engine/run/snapshot.hpp"
#include "engine/run/spec_json.hpp"

namespace heuriscope {

/// `cost`, `reference`, `reference_status` and `gap_percent`.
Json costJson(const ObjectiveValue& cost, const std::optional<Reference>& reference);

/// Lines for the instance, the cost and the gap.
std::string costText(const RoutingProblem& problem, const ObjectiveValue& cost,
                     const std::optional<Reference>& reference);

/// The same keys for a function, where the reference is its least value, and `error`.
Json functionJson(const FunctionProblem& function, const Snapshot& result);

/// Lines for the function, the cost, the error and the point.
std::string functionText(const FunctionProblem& function, const Snapshot& result);

}  // namespace heuriscope
