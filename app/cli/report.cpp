#include "app/cli/report.hpp"

#include <fmt/core.h>

namespace heuriscope {

Json costJson(const ObjectiveValue& cost, const std::optional<Reference>& reference) {
    return {{"cost", cost.whole ? Json(*cost.whole) : Json(cost.real)},
            {"reference", reference ? Json(reference->value) : Json()},
            {"reference_status", reference ? Json(reference->optimal ? "optimal" : "best-known") : Json()},
            {"gap_percent", reference ? Json(reference->gapPercent(cost.real)) : Json()}};
}

std::string costText(const RoutingProblem& problem, const ObjectiveValue& cost,
                     const std::optional<Reference>& reference) {
    std::string text =
        fmt::format("instance   {}: {} cities, {}, rounding {}\ncost       {}\n", problem.instance().name,
                    problem.size(), nameIn(kObjectiveNames, problem.objective()),
                    nameIn(kRoundingNames, problem.distance().rounding), cost.text());
    if (!reference) return text;
    const double gap = reference->gapPercent(cost.real);
    const std::string standing =
        gap == 0 ? "none: equal to" : fmt::format("{:.3g}% {}", std::abs(gap), gap > 0 ? "above" : "below");
    return text + fmt::format("gap        {} the {}, {}\n", standing,
                              reference->optimal ? "optimum" : "listed best known", reference->value);
}

}  // namespace heuriscope
