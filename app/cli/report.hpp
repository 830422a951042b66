// A cost beside its published value, for people and for programs.
#pragma once

#include "engine/problems/routing/catalogue.hpp"
#include "engine/run/state/snapshot.hpp"
#include "engine/run/state/spec_json.hpp"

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

std::optional<Reference> referenceOf(const Problem& problem);

/// All that `solve` prints at its end.
Json resultJson(const Problem& problem, const Snapshot& result, const std::optional<Reference>& reference);
std::string resultText(const Problem& problem, const Snapshot& result,
                       const std::optional<Reference>& reference);

/// The items of `list TOPIC --json`.
Json listJson(const std::string& topic);

/// Lines for stderr, before any work on the problem.
std::string noticesText(const RoutingProblem& problem);

/// The same as values.
Json readingJson(const RoutingProblem& problem);

/// Warns if the tour takes a missing road, or throws InputError if that makes its cost infinite.
void requireRoads(const RoutingProblem& problem, const Tour& tour, std::string_view preamble);

/// Throws InputError if the search ended with nothing that solves the problem.
void requireSolution(const Problem& problem, const Snapshot& result);

}  // namespace heuriscope
