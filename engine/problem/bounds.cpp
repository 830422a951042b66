#include "engine/problem/bounds.hpp"

#include <fmt/core.h>

#include <cmath>

#include "engine/support/errors.hpp"
#include "engine/support/text.hpp"

namespace heuriscope {
namespace {

Interval parseInterval(std::string_view text, std::size_t variable) {
    const auto refusal = [variable](const std::string& cause) {
        return InputError(fmt::format("the bounds of x[{}] {}", variable, cause));
    };
    const auto ends = split(text, ':');
    if (ends.size() != 2) throw refusal("must be LOWER:UPPER, such as -5:5, not " + inQuotes(trimmed(text)));
    const auto number = [&](std::string_view end) {
        constexpr double kLargest = 1e300;  // Leaves room to add a few of them up.
        const auto value = parseReal(trimmed(end));
        if (!value) throw refusal("must be finite numbers, not " + inQuotes(trimmed(end)));
        if (std::abs(*value) > kLargest)
            throw refusal("must lie within ±1e300, not " + inQuotes(trimmed(end)));
        return *value;
    };
    const Interval interval{number(ends[0]), number(ends[1])};
    if (interval.lower > interval.upper)
        throw refusal(fmt::format("are reversed: {} is above {}", interval.lower, interval.upper));
    return interval;
}

}  // namespace

std::vector<Interval> parseBounds(std::string_view text, int dimension) {
    if (trimmed(text).empty()) throw InputError("a formula needs bounds, such as -5:5");
    std::vector<Interval> bounds;
    for (const std::string_view part : split(text, ',')) bounds.push_back(parseInterval(part, bounds.size()));
    if (std::ssize(bounds) > dimension)
        throw InputError(fmt::format("there are bounds for {} variables, but the dimension is {}",
                                     bounds.size(), dimension));
    bounds.resize(dimension, Interval(bounds.back()));
    return bounds;
}

}  // namespace heuriscope
