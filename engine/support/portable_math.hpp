// Elementary functions from additions, multiplications and divisions alone. Unlike a library's, they give
// the same bits on the CPU and the GPU, and a compiler can turn them into vector instructions.
#pragma once

#include <cmath>

#include "engine/support/portable.hpp"

namespace heuriscope {

inline constexpr double kPi = 3.14159265358979323846;

template <class Real>
inline constexpr bool kIsDouble = sizeof(Real) == sizeof(double);

template <class T>
HS_PORTABLE T lesser(T one, T other) {
    return other < one ? other : one;
}

template <class T>
HS_PORTABLE T greater(T one, T other) {
    return one < other ? other : one;
}

template <class T>
HS_PORTABLE T clamped(T value, T lowest, T highest) {
    return lesser(greater(value, lowest), highest);
}

template <class T>
HS_PORTABLE T squared(T value) {
    return value * value;
}

template <class Real>
HS_PORTABLE Real lesserOrNan(Real one, Real other) {
    return other < one || std::isnan(other) ? other : one;
}

template <class Real>
HS_PORTABLE Real greaterOrNan(Real one, Real other) {
    return one < other || std::isnan(other) ? other : one;
}

/// The remainder with the divisor's sign. fmod is exact, so devices agree.
template <class Real>
HS_PORTABLE Real flooredMod(Real dividend, Real divisor) {
    const Real rest = std::fmod(dividend, divisor);
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

/// For an exponent of 1 or more.
template <class Real>
HS_PORTABLE Real wholePower(Real base, int exponent) {
    Real result = base;
    for (int factors = 1; factors < exponent; ++factors) result *= base;
    return result;
}

namespace series {

template <int kTerm>
inline constexpr double kSine = -kSine<kTerm - 1>* kPi* kPi / (2 * kTerm * (2 * kTerm + 1));
template <>
inline constexpr double kSine<0> = kPi;

template <class Real, int kTerm = 0>
HS_PORTABLE Real sineFrom(Real square) {
    constexpr auto kCoefficient = static_cast<Real>(kSine<kTerm>);
    if constexpr (kTerm == (kIsDouble<Real> ? 10 : 5)) {
        return kCoefficient;
    } else {
        return kCoefficient + square * sineFrom<Real, kTerm + 1>(square);
    }
}

}  // namespace series

/// For sizes up to 2^22 in float. Adding and removing a large number drops the fraction.
template <class Real>
HS_PORTABLE Real nearestWhole(Real value) {
    constexpr auto kLarge = static_cast<Real>(kIsDouble<Real> ? 0x1.8p52 : 0x1.8p23);
    return (value + kLarge) - kLarge;
}

/// sin²(π·turns), which unlike 1 − cos keeps its precision near zero.
template <class Real>
HS_PORTABLE Real sinPiSquared(Real turns) {
    const Real rest = turns - nearestWhole(turns);
    return squared(rest * series::sineFrom(rest * rest));
}

template <class Real>
HS_PORTABLE Real sinPi(Real turns) {
    const Real withinOne = turns - 2 * nearestWhole(turns / 2);
    const Real rest = greater(lesser(withinOne, 1 - withinOne), -1 - withinOne);
    return rest * series::sineFrom(rest * rest);
}

/// e^power − 1, for powers from −16 to 1.
template <class Real>
HS_PORTABLE Real expMinusOne(Real power) {
    constexpr int kHalvings = 6;
    const Real small = power / (1 << kHalvings);
    Real result = 0;
    HS_UNROLL
    for (int term = kIsDouble<Real> ? 10 : 5; term > 0; --term)
        result = (1 + result) * small * (1 / static_cast<Real>(term));
    for (int doubling = 0; doubling < kHalvings; ++doubling) result *= result + 2;
    return result;
}

/// base^exponent to about five digits, for a positive base and an exponent from 0 to 1.
HS_PORTABLE double roughPower(double base, float exponent) {
    constexpr float kLn2 = 0.69314718F;
    int binade = 0;
    const auto fraction = static_cast<float>(std::frexp(base, &binade));
    const float z = (fraction - 1) / (fraction + 1);
    const float logarithm = 2 * z * (1 + z * z * (1.0F / 3 + z * z * (1.0F / 5 + z * z * (1.0F / 7))));
    const float doublings = exponent * (static_cast<float>(binade) + logarithm * (1 / kLn2));
    const float whole = nearestWhole(doublings);
    return std::ldexp(static_cast<double>(1 + expMinusOne((doublings - whole) * kLn2)),
                      static_cast<int>(whole));
}

}  // namespace heuriscope
