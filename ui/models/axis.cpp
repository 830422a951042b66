#include "ui/models/axis.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/models/format.hpp"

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
    constexpr std::array kPrefixes{"", "k", "M", "G", "T", "P", "E"};
    const int thousands = largest < 1e4 ? 0 : std::min(static_cast<int>(std::log10(largest) / 3), 6);
    const double unit = std::pow(1000, thousands);
    const auto decimals = static_cast<int>(std::max(0.0, std::ceil(-std::log10(step / unit) - 1e-9)));
    return QString::number(value / unit, 'f', decimals) + kPrefixes[thousands];
}

}  // namespace

std::vector<Tick> Axis::ticks(int most) const {
    std::vector<Tick> ticks;
    if (!(range.span() > 0)) return ticks;
    const double step = std::max(roundStep(range.span() / std::max(most, 2)), logPercent ? 1.0 : 0.0);
    const double first = std::ceil(range.low / step - 1e-9);
    for (int index = 0; index <= most + 2; ++index) {
        const double value = (first + index) * step;
        if (value > range.high + 1e-9 * step) break;
        ticks.push_back({value, logPercent ? formatNumber(std::pow(10, value)) + "%"
                                           : labelFor(value, step, range.high)});
    }
    // One tick gives no scale.
    constexpr int kFinest = 12;
    return ticks.size() < 2 && most < kFinest ? this->ticks(most + 1) : ticks;
}

}  // namespace heuriscope::ui
