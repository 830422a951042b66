// The benchmark functions, as their error: the value less the least value. Each is written in the offsets
// from its optimum, in a form with no cancellation, so that a float still tells tiny errors apart.
#pragma once

#include "engine/support/portable_math.hpp"

namespace heuriscope {

enum class TestFunction { sphere, ackley, griewank, rastrigin, schwefel, styblinskiTang, rosenbrock };

/// Where each variable of the unshifted function has its optimum.
inline constexpr double kSchwefelOptimum = 420.96874635998205;
inline constexpr double kStyblinskiTangOptimum = -2.903534027771177;

/// A point and the function's constants, each an array of `size`.
template <class Real>
struct TestPoint {
    const Real* x = nullptr;
    const Real* optimum = nullptr;
    const Real* frequency = nullptr;  ///< Griewank's 1 / (2π√(i + 1)).
    int size = 0;

    [[nodiscard]] HS_PORTABLE Real offset(int index) const { return x[index] - optimum[index]; }
};

template <class Real>
HS_PORTABLE Real schwefelTerm(Real offset) {
    constexpr auto kDepth = static_cast<Real>(418.9828872724337);
    // There are deeper minima beyond ±500, where a shift would reach, so a penalty takes over there.
    const Real unbounded = offset + static_cast<Real>(kSchwefelOptimum);
    const Real z = clamped<Real>(unbounded, -500, 500);
    const Real term = kDepth - z * sinPi(std::sqrt(std::fabs(z)) * static_cast<Real>(1 / kPi));
    return greater<Real>(term, 0) + squared(unbounded - z) * static_cast<Real>(0.001);
}

template <class Real>
HS_PORTABLE Real styblinskiTangTerm(Real offset) {
    constexpr auto kLinear = static_cast<Real>(4 * kStyblinskiTangOptimum);
    constexpr auto kConstant = static_cast<Real>(6 * kStyblinskiTangOptimum * kStyblinskiTangOptimum - 16);
    return squared(offset) * (kConstant + offset * (kLinear + offset)) / 2;
}

template <class Lanes, class Real>
HS_PORTABLE Real sphereError(Lanes lanes, TestPoint<Real> point) {
    return lanes.sum(point.size, [=](int i) { return squared(point.offset(i)); });
}

template <class Lanes, class Real>
HS_PORTABLE Real ackleyError(Lanes lanes, TestPoint<Real> point) {
    const auto size = static_cast<Real>(point.size);
    const Real radius = std::sqrt(sphereError(lanes, point) / size);
    const Real ripple = lanes.sum(point.size, [=](int i) { return sinPiSquared(point.offset(i)); }) / size;
    return -20 * expMinusOne(radius * static_cast<Real>(-0.2)) -
           static_cast<Real>(2.718281828459045) * expMinusOne(-2 * ripple);
}

template <class Lanes, class Real>
HS_PORTABLE Real griewankError(Lanes lanes, TestPoint<Real> point) {
    // Factors are held as their shortfall from 1, and so is their product.
    const Real shortfall = lanes.fold(
        point.size, Real{0}, [=](int i) { return 2 * sinPiSquared(point.offset(i) * point.frequency[i]); },
        [](Real one, Real other) { return (one + other) - one * other; });
    return sphereError(lanes, point) * static_cast<Real>(1.0 / 4000) + shortfall;
}

template <class Lanes, class Real>
HS_PORTABLE Real rosenbrockError(Lanes lanes, TestPoint<Real> point) {
    if (point.size == 1) return squared(point.offset(0));
    return lanes.sum(point.size - 1, [=](int i) {
        const Real offset = point.offset(i);
        return 100 * squared(point.offset(i + 1) - offset * (2 + offset)) + squared(offset);
    });
}

/// `lanes` share the work: see engine/support/solo_lanes.hpp.
template <class Lanes, class Real>
HS_PORTABLE Real errorOf(TestFunction function, Lanes lanes, TestPoint<Real> point) {
    switch (function) {
        case TestFunction::sphere: return sphereError(lanes, point);
        case TestFunction::ackley: return ackleyError(lanes, point);
        case TestFunction::griewank: return griewankError(lanes, point);
        case TestFunction::rastrigin:
            return lanes.sum(point.size, [=](int i) {
                return squared(point.offset(i)) + 20 * sinPiSquared(point.offset(i));
            });
        case TestFunction::schwefel:
            return lanes.sum(point.size, [=](int i) { return schwefelTerm(point.offset(i)); });
        case TestFunction::styblinskiTang:
            return lanes.sum(point.size, [=](int i) { return styblinskiTangTerm(point.offset(i)); });
        case TestFunction::rosenbrock: break;
    }
    return rosenbrockError(lanes, point);
}

}  // namespace heuriscope
