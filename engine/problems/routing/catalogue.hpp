// Published values. They are shown beside results; no search reads them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {

struct Reference {
    std::string instance;  ///< The name it was published under.
    Objective objective = Objective::tsp;
    Rounding rounding = Rounding::nearest;
    std::int64_t value = 0;
    bool optimal = false;  ///< Proven, rather than the best known.
    std::string source;

    [[nodiscard]] double gapPercent(double cost) const;
};

/// Every value known for these cities, under any objective and rounding.
std::vector<Reference> referencesFor(const Instance& instance);

/// The value for exactly this problem, if there is one.
std::optional<Reference> referenceFor(const RoutingProblem& problem);
/// The same from its instance's values, which spares hashing the instance again.
std::optional<Reference> referenceFor(const RoutingProblem& problem, const std::vector<Reference>& known);

}  // namespace heuriscope
