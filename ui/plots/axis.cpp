#include "ui/plots/axis.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

double roundStep(double atLeast) {
    const double power = std::pow(10, std::floor(std::log10(atLeast)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= atLeast) return factor * power;
    }
    return 10 * power;
}

/// All labels of an axis share one prefix, and have just the decimals that tell them apart.
QString labelFor(double value, double step, double largest) {
    if (value == 0) return "0";
    if (largest < 1e-3 || largest >= 1e21) {
        const auto digits =
            static_cast<int>(std::floor(std::log10(largest)) - std::floor(std::log10(step) + 1e-9));
        return QString::number(value, 'e', std::max(digits, 0));
    }
    constexpr std::array kPrefixes{"", "k", "M", "G", "T", "P", "E"};
    const int thousands = largest < 1e4 ? 0 : std::min(static_cast<int>(std::log10(largest) / 3), 6);
    const double unit = std::pow(1000, thousands);
    const auto decimals = static_cast<int>(std::max(0.0, std::ceil(-std::log10(step / unit) - 1e-9)));
    return QString::number(value / unit, 'f', decimals) + kPrefixes[thousands];
}

}  // namespace

QString powerOfTen(double exponent) {
    static const QString kRaised = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    if (exponent >= -2 && exponent <= 3) return formatNumber(std::pow(10, exponent));
    QString label = "10";
    for (const QChar digit : QString::number(exponent))
        label += digit == '-' ? QChar(u'⁻') : kRaised[digit.digitValue()];
    return label;
}

Range Range::padded() const {
    const double size = std::max(std::abs(low), std::abs(high));
    const double margin =
        span() > 0 ? std::max({0.06 * span(), 1e-9 * size, 1e-300}) : std::max(0.01 * size, 0.01);
    return {low - margin, high + margin};
}

std::vector<Tick> Axis::ticks(int most) const {
    std::vector<Tick> ticks;
    if (!(range.span() > 0)) return ticks;
    if (!fixed.empty()) return fixed;
    const double step =
        std::max(roundStep(range.span() / std::max(most, 2)), scale == Scale::linear ? 0.0 : 1.0);
    const double first = std::ceil(range.low / step - 1e-9);
    for (int index = 0; index <= most + 2; ++index) {
        const double value = (first + index) * step;
        if (value > range.high + 1e-9 * step) break;
        if (scale == Scale::linear) {
            ticks.push_back(
                {value, labelFor(labelFactor * value, labelFactor * step,
                                 labelFactor * std::max(std::abs(range.low), std::abs(range.high)))});
        } else {
            ticks.push_back(
                {value, scale == Scale::log ? powerOfTen(value) : formatNumber(std::pow(10, value)) + "%"});
        }
    }
    // One tick gives no scale.
    constexpr int kFinest = 12;
    return ticks.size() < 2 && most < kFinest ? this->ticks(most + 1) : ticks;
}

}  // namespace heuriscope::ui
