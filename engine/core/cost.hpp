#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "engine/support/portable.hpp"

namespace heuriscope {

/// What searches compare. For a route it is the objective times RoutingProblem::scale(), so that gains
/// are exact and the same on every device. For a function it is a real number's place among all doubles.
using Cost = std::int64_t;

inline constexpr Cost kInfiniteCost = 0x7FFF'FFFF'FFFF'FFFF;

/// Keeps the order of finite values. NaN and both infinities come after them all, and so never win.
HS_PORTABLE Cost costOfReal(double value) {
    constexpr double kLargest = 0x1.FFFF'FFFF'FFFF'Fp1023;
    const double withoutNegativeZero = value + 0.0;
    Cost bits = 0;
    std::memcpy(&bits, &withoutNegativeZero, sizeof bits);
    if (!(std::fabs(value) <= kLargest)) return kInfiniteCost;
    return bits < 0 ? bits ^ kInfiniteCost : bits;
}

/// Undoes costOfReal. kInfiniteCost comes back as NaN.
HS_PORTABLE double realOfCost(Cost cost) {
    const Cost bits = cost < 0 ? cost ^ kInfiniteCost : cost;
    double value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

/// Turns either kind of Cost into the number that it stands for.
struct CostScale {
    double unit = 0;                  ///< What one of a route's Cost is worth; 0 for costOfReal.
    Cost infeasible = kInfiniteCost;  ///< From here up, a Cost only ranks a point that breaks constraints.

    HS_PORTABLE double operator()(Cost cost) const {
        return unit > 0 ? static_cast<double>(cost) * unit : realOfCost(cost);
    }
};

}  // namespace heuriscope
