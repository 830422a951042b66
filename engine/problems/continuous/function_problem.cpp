#include "engine/problems/continuous/function_problem.hpp"

#include <numeric>
#include <random>

#include "engine/problems/continuous/bbob_instance.hpp"
#include "engine/support/json_field.hpp"
#include "engine/support/solo_lanes.hpp"

namespace heuriscope {

FunctionProblem::FunctionProblem(std::string_view name, std::string_view formula, std::string_view bounds) {
    const FunctionName parsed = FunctionName::parse(name);
    if (parsed.facts == nullptr) {
        Expression expression = parseFormula(formula, parsed.dimension);
        data_ = std::make_shared<Data>(Data{parsed,
                                            parseBounds(bounds, parsed.dimension),
                                            std::move(expression),
                                            {},
                                            {},
                                            std::string(formula),
                                            std::string(bounds)});
    } else if (parsed.isBlackBox()) {
        data_ = std::make_shared<Data>(Data{.name = parsed,
                                            .bounds = parseBounds(bounds, parsed.dimension),
                                            .formulaText = std::string(formula),
                                            .boundsText = std::string(bounds)});
    } else if (formula.empty() && bounds.empty()) {
        data_ = std::make_shared<Data>(describeTestFunction(parsed));
    } else {
        throw InputError(parsed.text() + " has its own formula and bounds; to give yours, solve " +
                         FunctionName{.dimension = parsed.dimension}.text());
    }
}

FunctionProblem::Data FunctionProblem::describeTestFunction(const FunctionName& name) {
    constexpr double kShareOfDomain = 0.8;
    const double reach = name.facts->reach;
    Data data{name, std::vector<Interval>(name.dimension, {-reach, reach})};
    if (name.isBbob()) {
        data.bbob = std::make_shared<BbobInstance>(name.facts->bbob, name.dimension, name.instance);
        data.optimum = data.bbob->optimum();
        return data;
    }
    // The standard fixes this generator's numbers, but not those of its distributions.
    std::mt19937_64 random(name.shiftSeed);
    for (int variable = 0; variable < name.dimension; ++variable) {
        const double share = static_cast<double>(random() >> 11) * 0x1p-52 - 1;
        // A float, so that a search in either precision can land on it.
        const auto shifted = static_cast<float>(share * kShareOfDomain * reach);
        data.optimum.push_back(name.shifted ? shifted : name.facts->optimum);
        data.frequencies.push_back(1 / (2 * kPi * std::sqrt(variable + 1)));
    }
    return data;
}

std::optional<double> FunctionProblem::leastValue() const {
    const TestFunctionFacts* facts = functionName().facts;
    if (facts == nullptr || isBlackBox()) return std::nullopt;
    if (bbob() != nullptr) return bbob()->leastValue();
    return facts->leastEach * dimension() + (functionName().shifted ? facts->shiftedBias : 0);
}

std::string FunctionProblem::fingerprint() const {
    return dumpJson(Json::array({name(), data_->formulaText, data_->boundsText}));
}

ObjectiveValue FunctionProblem::evaluate(const Solution& solution) const {
    const double found = solution.x.empty() ? std::nan("") : score(solution.x);
    return {valueOfScore(found), {}, leastValue() ? std::optional(found) : std::nullopt};
}

/// By bisection, since adding the least value rounds: many scores give the target's very value.
Cost FunctionProblem::costOfTarget(double target) const {
    if (bbob() != nullptr) return costOfReal(target);  // As in COCO, its targets are errors.
    Cost within = costOfReal(std::numeric_limits<double>::lowest());
    Cost beyond = costOfReal(std::numeric_limits<double>::max()) + 1;
    while (within + 1 < beyond) {
        const Cost middle = std::midpoint(within, beyond);
        (valueOfScore(realOfCost(middle)) <= target ? within : beyond) = middle;
    }
    return within;
}

double FunctionProblem::score(std::span<const double> x) const {
    if (isBlackBox()) return std::nan("");
    if (formula() != nullptr) return evaluateFormula(*formula(), x.data());
    if (bbob() != nullptr) return bbob()->error(x);
    const TestPoint<double> point{x.data(), optimum().data(), frequencies().data(), dimension()};
    return vectorised([&] { return errorOf(functionName().facts->function, SoloLanes{}, point); });
}

}  // namespace heuriscope
