#include "app/cli/report.hpp"

#include <fmt/format.h>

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

Json functionJson(const FunctionProblem& function, const Snapshot& result) {
    Json json = costJson(result.bestCost, std::nullopt);
    if (const auto least = function.leastValue()) {
        json["reference"] = *least;
        json["reference_status"] = "optimal";
        if (*least != 0) json["gap_percent"] = 100 * result.error.value() / std::abs(*least);
    }
    json["error"] = result.error ? Json(*result.error) : Json();
    return json;
}

std::string functionText(const FunctionProblem& function, const Snapshot& result) {
    constexpr std::size_t kMostShown = 8;
    std::string text = "function   " + function.name().text() + "\n";
    if (result.x.empty()) return text;
    text += "cost       " + result.bestCost.text() + "\n";
    if (result.error)
        text += fmt::format("error      {:.6g} above the least value, {:.12g}\n", *result.error,
                            function.leastValue().value());
    const auto shown = std::span(result.x).first(std::min(result.x.size(), kMostShown));
    return text + fmt::format("x          {:.8g}{}\n", fmt::join(shown, " "),
                              shown.size() < result.x.size() ? " … (--json gives all)" : "");
}

}  // namespace heuriscope
