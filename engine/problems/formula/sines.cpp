// A seed's search depends on the last bit of every cost, so these must round as the C library does. Each
// value is found to more digits than its type has. If all that lies within the library's error of it rounds
// to one number, that is the library's result too (Ziv's test). The library is asked for the few others.
#include "engine/problems/formula/sines.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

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
    Roundings<float> operator()(float angle) const {
        using series::kSine;
        const double turns = std::fma(double{angle}, std::numbers::inv_pi, kCosine ? 0.5 : 0);
        const double shifted = turns + kRounder;
        const double r = turns - (shifted - kRounder);
        const double quotient =
            polynomial(r * r, kSine<0>, kSine<1>, kSine<2>, kSine<3>, kSine<4>, kSine<5>, kSine<6>, kSine<7>);
        const auto sine = std::bit_cast<double>(std::bit_cast<std::uint64_t>(r * quotient) ^
                                                std::bit_cast<std::uint64_t>(shifted) << 63);
        // Near a peak the library is far more exact than near a zero.
        const double error = std::fma(std::fabs(sine), std::fabs(r) > 0.26 ? 0x1p-32 : 0x1p-27, 0x1p-37);
        return {static_cast<float>(sine - error), static_cast<float>(sine + error)};
    }
};

/// sin(a + r) = sin a + r cos a + …, with a table of a. The leading parts are short, so their sum is exact.
template <bool kCosine>
struct DoubleSine {
    static constexpr int kSteps = 512;
    static constexpr double kToShort = 0x1.8p26;  // Rounds to a multiple of 2^-26.
    static constexpr long double kStep = 2 * std::numbers::pi_v<long double> / kSteps;

    struct Table {
        std::array<double, kSteps + kSteps / 4> high;
        std::array<double, kSteps + kSteps / 4> low;
    };

    static const Table& sharedTable() {
        static const Table kTable = [] {
            Table made{};
            for (int step = 0; step < std::ssize(made.high); ++step) {
                const int within = step % (kSteps / 2);
                const long double sine = std::sin(std::min(within, kSteps / 2 - within) * kStep) *
                                         (step / (kSteps / 2) == 1 ? -1 : 1);
                made.high[step] = (static_cast<double>(sine) + kToShort) - kToShort;
                made.low[step] = static_cast<double>(sine - made.high[step]);
            }
            return made;
        }();
        return kTable;
    }

    Roundings<double> operator()(double angle) const {
        // 2π/kSteps in three parts, of which two have exact multiples.
        constexpr double kStepHigh = 0x1.921fb544p-7;
        constexpr double kStepMiddle = 0x1.0b4611a6p-41;
        constexpr double kStepLow = 0x1.3198a2e037073p-76;
        const double shifted = std::fma(angle, static_cast<double>(1 / kStep), kRounder);
        const double steps = shifted - kRounder;
        const auto at = (std::bit_cast<std::uint64_t>(shifted) + (kCosine ? kSteps / 4 : 0)) % kSteps;
        const double rough = std::fma(steps, -kStepHigh, angle);
        const double fine = steps * kStepMiddle;
        const double rHigh = ((rough - fine) + kToShort) - kToShort;
        const double rLow = std::fma(steps, -kStepLow, (rough - rHigh) - fine);
        const double r = rHigh + rLow;
        const double r2 = r * r;
        const double sineHigh = high[at];
        const double sineLow = low[at];
        const double cosineHigh = high[at + kSteps / 4];
        const double cosineLow = low[at + kSteps / 4];
        const double leading = std::fma(cosineHigh, rHigh, sineHigh);
        const double ofSine = std::fma(r * r2, polynomial(r2, -1.0 / 6, 1.0 / 120), rLow);
        const double ofCosine = r2 * polynomial(r2, -0.5, 1.0 / 24, -1.0 / 720);
        const double rest =
            std::fma(sineHigh + sineLow, ofCosine,
                     std::fma(cosineHigh + cosineLow, ofSine, std::fma(cosineLow, rHigh, sineLow)));
        const double error = lesser(std::fabs(leading) * 0x1p-55, 0x1p-59) + 0x1p-66;
        return {leading + (rest - error), leading + (rest + error)};
    }

    const double* high = sharedTable().high.data();
    const double* low = sharedTable().low.data();
};

template <bool kCosine, class Real>
Real sineOfLibrary(Real angle) {
    return kCosine ? std::cos(angle) : std::sin(angle);
}

template <bool kCosine, class Real>
void estimateSines(Real* to, const Real* angles, int count) {
    using Marks = std::conditional_t<kIsDouble<Real>, std::uint64_t, std::uint32_t>;  // As wide as a lane.
    constexpr int kBlock = 8 * sizeof(Marks);
    const std::conditional_t<kIsDouble<Real>, DoubleSine<kCosine>, FloatSine<kCosine>> estimate;
    std::array<Marks, kPartialResults / kBlock> doubtful{};
    for (int first = 0; first < count; first += kBlock) {
        const int size = std::min(count - first, kBlock);
        Real* const own = to + first;
        const Real* const given = angles + first;
        Marks marks = 0;
#pragma omp simd reduction(| : marks)
        for (int at = 0; at < size; ++at) {
            const Real angle = given[at];
            const Roundings<Real> found = estimate(angle);
            const Real high = std::fabs(angle) < static_cast<Real>(kLargestAngle) ? found.high : NAN;
            own[at] = found.low == high ? found.low : angle;
            marks |= (found.low == high ? Marks{0} : Marks{1}) << static_cast<Marks>(at);
        }
        doubtful[first / kBlock] = marks;
    }
    for (int first = 0; first < count; first += kBlock) {
        for (Marks marks = doubtful[first / kBlock]; marks != 0; marks &= marks - 1) {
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
