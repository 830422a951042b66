#include "engine/problems/continuous/function_name.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "engine/support/errors.hpp"
#include "engine/support/text.hpp"

namespace heuriscope {
namespace {

constexpr std::string_view kShifted = "shifted-";
constexpr std::string_view kFormula = "formula";

constexpr std::array<TestFunctionFacts, 7> kFacts{{
    {"sphere", "Sphere", "One smooth bowl", TestFunction::sphere, 100},
    {"ackley", "Ackley", "A narrow funnel in a rippled plain", TestFunction::ackley, 32.768},
    {"griewank", "Griewank", "A wide bowl with fine ripples", TestFunction::griewank, 600, 0, 0, -180},
    {"rastrigin", "Rastrigin", "A bowl with a grid of deep pits", TestFunction::rastrigin, 5.12},
    {"schwefel", "Schwefel", "The best valley lies far from the next best", TestFunction::schwefel, 500,
     kSchwefelOptimum},
    {"styblinski-tang", "Styblinski-Tang", "Two valleys along each axis", TestFunction::styblinskiTang, 5,
     kStyblinskiTangOptimum, -39.16616570377142},
    {"rosenbrock", "Rosenbrock", "A narrow, curved valley", TestFunction::rosenbrock, 30, 1},
}};

std::optional<FunctionName> findFunction(std::string_view name) {
    if (name == kFormula) return FunctionName{};
    const bool shifted = name.starts_with(kShifted);
    const auto* facts =
        std::ranges::find(kFacts, name.substr(shifted ? kShifted.size() : 0), &TestFunctionFacts::name);
    if (facts == kFacts.end()) return std::nullopt;
    return FunctionName{.facts = facts, .shifted = shifted};
}

}  // namespace

std::span<const TestFunctionFacts> testFunctions() {
    return kFacts;
}

FunctionName FunctionName::parse(std::string_view text) {
    const auto parts = split(text, ':');
    auto name = findFunction(parts.front());
    if (!name) throw InputError("there is no function " + inQuotes(parts.front()));
    const std::size_t mostParts = name->shifted ? 3 : 2;
    const auto dimension =
        parts.size() >= 2 && parts.size() <= mostParts ? parseInteger(parts[1]) : std::nullopt;
    if (!dimension || *dimension < 1 || *dimension > kMostDimensions) {
        throw InputError(fmt::format("{}: a function takes a dimension from 1 to {}, as in {}:32",
                                     printable(text), kMostDimensions, parts.front()));
    }
    name->dimension = static_cast<int>(*dimension);
    if (parts.size() == 3) {
        const auto seed = parseInteger(parts[2]);
        if (!seed || *seed < 0)
            throw InputError(printable(text) + ": the shift's seed must be a whole number from 0");
        name->shiftSeed = static_cast<std::uint64_t>(*seed);
    }
    return *name;
}

std::string FunctionName::text() const {
    const std::string seed =
        shifted && shiftSeed != FunctionName{}.shiftSeed ? fmt::format(":{}", shiftSeed) : "";
    return fmt::format("{}{}:{}{}", shifted ? kShifted : "", facts != nullptr ? facts->name : kFormula,
                       dimension, seed);
}

bool namesFunction(std::string_view instance) {
    return findFunction(instance.substr(0, instance.find(':'))).has_value();
}

}  // namespace heuriscope
