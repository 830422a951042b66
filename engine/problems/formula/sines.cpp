// A seed's search depends on the last bit of every cost, so these must round as the C library does. Each
// value is found to more digits than its type has. If all that lies within the library's error of it rounds
// to one number, that is the library's result too (Ziv's test). The library is asked for the few others.
#include "engine/problems/formula/sines.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numbers>
#include <numeric>
#include <tuple>

#include "engine/support/solo_lanes.hpp"

namespace heuriscope {
namespace {

constexpr double kRounder = 0x1.8p52;  // Added to a number, it leaves the nearest whole one in the low bits.
constexpr double kLargestAngle = 1e4;

/// The coefficients rise from the constant one.
template <class... Higher>
double polynomial([[maybe_unused]] double x, double lowest, Higher... higher) {
    if constexpr (sizeof...(Higher) == 0) {
        return lowest;
    } else {
        return std::fma(polynomial(x, higher...), x, lowest);
    }
}

/// The result, if the two are equal.
template <class Real>
struct Roundings {
    Real low;
    Real high;
};

/// In double: sin x = ±sin πr, where r is what x/π lies from a whole number.
template <bool kCosine>
struct FloatSine {
    static double sineOf(double angle) {
        using series::kSine;
        const double turns = std::fma(angle, std::numbers::inv_pi, kCosine ? 0.5 : 0);
        const double shifted = turns + kRounder;
        const double r = turns - (shifted - kRounder);
        const double r2 = r * r;
        const auto pair = [r2](double lower, double higher) { return polynomial(r2, lower, higher); };
        const double quotient = polynomial(r2 * r2, pair(kSine<0>, kSine<1>), pair(kSine<2>, kSine<3>),
                                           pair(kSine<4>, kSine<5>), pair(kSine<6>, kSine<7>));
        return std::bit_cast<double>(std::bit_cast<std::uint64_t>(r * quotient) ^
                                     std::bit_cast<std::uint64_t>(shifted) << 63);
    }

    /// In a loop of its own, since the processor overlaps short chains of operations better than a long one.
    void prepare(const float* angles, int count) {
        SoloLanes::fill(sines, count, [angles](int at) { return sineOf(angles[at]); });
    }

    Roundings<float> operator()(float /*angle*/, int at) const {
        const double size = std::fabs(sines[at]);
        // Near a peak the library is far more exact than near a zero.
        const double error = size > 0.729 ? 0x1p-32 : std::fma(size, 0x1p-27, 0x1p-37);
        return {static_cast<float>(sines[at] - error), static_cast<float>(sines[at] + error)};
    }

    alignas(64) double sines[kPartialResults];
};

/// sin(a + r) = sin a + r cos a + …, with a table of a. The leading parts are short, so their sum is exact.
template <bool kCosine>
struct DoubleSine {
    static constexpr int kSteps = 512;
    static constexpr double kToShort = 0x1.8p26;  // Rounds to a multiple of 2^-26.
    static constexpr long double kStep = 2 * std::numbers::pi_v<long double> / kSteps;

    struct alignas(32) Row {
        double sineHigh, sineLow, cosineHigh, cosineLow;
    };

    static std::array<Row, kSteps> makeTable() {
        const auto partsOfSine = [](int step) {
            const int within = step % (kSteps / 2);
            const long double sine =
                std::sin(std::min(within, kSteps / 2 - within) * kStep) * (step / (kSteps / 2) == 1 ? -1 : 1);
            const double high = (static_cast<double>(sine) + kToShort) - kToShort;
            return std::pair(high, static_cast<double>(sine - high));
        };
        std::array<Row, kSteps> table{};
        for (int step = 0; Row & row : table) {
            std::tie(row.sineHigh, row.sineLow) = partsOfSine(step);
            std::tie(row.cosineHigh, row.cosineLow) = partsOfSine(step++ + kSteps / 4);
        }
        return table;
    }

    static double shiftedSteps(double angle) {
        return std::fma(angle, static_cast<double>(1 / kStep), kRounder);
    }

    /// Copying whole rows is quicker than gathering each of their parts.
    void prepare(const double* angles, int count) {
        static const std::array<Row, kSteps> kTable = makeTable();
        for (int at = 0; at < count; ++at)
            rows[at] =
                kTable[(std::bit_cast<std::uint64_t>(shiftedSteps(angles[at])) + (kCosine ? kSteps / 4 : 0)) %
                       kSteps];
    }

    Roundings<double> operator()(double angle, int at) const {
        // 2π/kSteps in three parts, of which two have exact multiples.
        constexpr double kStepHigh = 0x1.921fb544p-7;
        constexpr double kStepMiddle = 0x1.0b4611a6p-41;
        constexpr double kStepLow = 0x1.3198a2e037073p-76;
        const double steps = shiftedSteps(angle) - kRounder;
        const double rough = std::fma(steps, -kStepHigh, angle);
        const double fine = steps * kStepMiddle;
        const double rHigh = ((rough - fine) + kToShort) - kToShort;
        const double rLow = std::fma(steps, -kStepLow, (rough - rHigh) - fine);
        const double r = rHigh + rLow;
        const double r2 = r * r;
        const auto& [sineHigh, sineLow, cosineHigh, cosineLow] = rows[at];
        const double leading = std::fma(cosineHigh, rHigh, sineHigh);
        const double ofSine = std::fma(r * r2, polynomial(r2, -1.0 / 6, 1.0 / 120), rLow);
        const double ofCosine = r2 * polynomial(r2, -0.5, 1.0 / 24, -1.0 / 720);
        const double rest =
            std::fma(sineHigh + sineLow, ofCosine,
                     std::fma(cosineHigh + cosineLow, ofSine, std::fma(cosineLow, rHigh, sineLow)));
        const double size = std::fabs(leading);
        const double error = (size > 0.75 ? 0x1p-60 : lesser(size * 0x1p-55, 0x1p-59)) + 0x1p-66;
        return {leading + (rest - error), leading + (rest + error)};
    }

    std::array<Row, kPartialResults> rows;
};

template <bool kCosine, class Real>
Real sineOfLibrary(Real angle) {
    return kCosine ? std::cos(angle) : std::sin(angle);
}

template <bool kCosine, class Real>
void estimateSines(Real* to, const Real* angles, int count) {
    using Marks = std::conditional_t<kIsDouble<Real>, std::uint64_t, std::uint32_t>;  // As wide as a lane.
    constexpr int kBlock = 8 * sizeof(Marks);
    std::conditional_t<kIsDouble<Real>, DoubleSine<kCosine>, FloatSine<kCosine>> estimate;
    estimate.prepare(angles, count);
    alignas(64) Marks isDoubtful[kPartialResults];
    Marks anyIsDoubtful = 0;
#pragma omp simd reduction(| : anyIsDoubtful)
    for (int at = 0; at < count; ++at) {
        const Real angle = angles[at];
        const Roundings<Real> found = estimate(angle, at);
        const Real high = std::fabs(angle) < static_cast<Real>(kLargestAngle) ? found.high : NAN;
        to[at] = found.low == high ? found.low : angle;
        isDoubtful[at] = (found.low == high ? Marks{0} : Marks{1}) << static_cast<Marks>(at & (kBlock - 1));
        anyIsDoubtful |= isDoubtful[at];
    }
    // Bits spare a branch for each angle, which could not be predicted.
    for (int first = 0; anyIsDoubtful != 0 && first < count; first += kBlock) {
        Marks marks = std::accumulate(isDoubtful + first, isDoubtful + std::min(first + kBlock, count),
                                      Marks{0}, std::bit_or());
        for (; marks != 0; marks &= marks - 1) {
            Real& angle = to[first + std::countr_zero(marks)];
            angle = sineOfLibrary<kCosine>(angle);
        }
    }
}

#if defined(__x86_64__)
template <bool kCosine, class Real>
[[gnu::target("avx2,fma"), gnu::flatten]] void sinesWithAvx2(Real* to, const Real* angles, int count) {
    estimateSines<kCosine>(to, angles, count);
}

template <bool kCosine, class Real>
[[gnu::target("avx512f,avx512vl,fma"), gnu::flatten]] void sinesWithAvx512(Real* to, const Real* angles,
                                                                           int count) {
    estimateSines<kCosine>(to, angles, count);
}
#endif

template <bool kCosine, class Real>
void applySine(Real* to, const Real* angles, int count) {
#if defined(__x86_64__)
    if (count >= 32 && __builtin_cpu_supports("avx512vl")) return sinesWithAvx512<kCosine>(to, angles, count);
    if (count >= 4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return sinesWithAvx2<kCosine>(to, angles, count);
#endif
    std::transform(angles, angles + count, to, sineOfLibrary<kCosine, Real>);
}

}  // namespace

template <class Real>
void sinesOf(Real* to, const Real* angles, int count) {
    applySine<false>(to, angles, count);
}

template <class Real>
void cosinesOf(Real* to, const Real* angles, int count) {
    applySine<true>(to, angles, count);
}

template void sinesOf(float*, const float*, int);
template void sinesOf(double*, const double*, int);
template void cosinesOf(float*, const float*, int);
template void cosinesOf(double*, const double*, int);

}  // namespace heuriscope
