#include "ui/plots/chart_scale.hpp"

#include <algorithm>

#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

/// Over few decades, 2 and 5 times a power of ten get ticks too.
std::vector<Tick> logarithmicTicks(const Axis& axis) {
    constexpr double kFewDecades = 2.5;
    if (axis.range.span() > kFewDecades) return axis.ticks(7);
    std::vector<Tick> ticks;
    for (auto power = static_cast<int>(std::floor(axis.range.low)); power <= axis.range.high; ++power) {
        for (const double factor : {1, 2, 5}) {
            const double place = power + std::log10(factor);
            if (place >= axis.range.low && place <= axis.range.high)
                ticks.push_back({place, formatNumber(factor * std::pow(10, power))});
        }
    }
    return ticks;
}

}  // namespace

ChartScale ChartScale::ofNames(const std::string& title, const std::vector<std::string>& names,
                               bool downwards) {
    ChartScale made;
    const auto last = static_cast<double>(std::max<std::size_t>(names.size(), 1) - 1);
    made.direction_ = downwards ? -1 : 1;
    made.axis_ = {.title = toQString(title),
                  .range = downwards ? Range{-last - 0.5, 0.5} : Range{-0.5, last + 0.5},
                  .isNominal = true};
    for (double place = 0; const std::string& name : names)
        made.axis_.fixed.push_back({made.direction_ * place++, toQString(name)});
    std::ranges::sort(made.axis_.fixed, {}, &Tick::value);
    return made;
}

ChartScale ChartScale::ofValues(const Chart::Scale& scale, const std::vector<double>& values, bool fromZero) {
    const bool logarithmic =
        scale.logarithmic && std::ranges::any_of(values, [](double value) { return value > 0; });
    Range range{HUGE_VAL, -HUGE_VAL};
    for (const double value : values) {
        if (std::abs(value) <= kLargestPlotted && (!logarithmic || value > 0))
            range = range.including(logarithmic ? std::log10(value) : value);
    }
    if (range.span() < 0) range = {};
    ChartScale made;
    made.axis_ = {toQString(scale.title), range.padded(),
                  logarithmic ? Axis::Scale::log : Axis::Scale::linear};
    if (!logarithmic) {
        if (fromZero && range.low >= 0) made.axis_.range = {0, range.including(0).padded().high};
        return made;
    }
    made.axis_.fixed = logarithmicTicks(made.axis_);
    if (std::ranges::count(values, 0.0) > 0) {
        made.placeOfZero_ = made.axis_.range.at(-0.12);
        made.axis_.fixed.insert(made.axis_.fixed.begin(), {made.placeOfZero_, "0"});
        made.axis_.range.low = made.axis_.range.at(-0.17);
    }
    return made;
}

ChartScale ChartScale::ofLevels(const Chart::Scale& scale, std::vector<double> levels) {
    ChartScale made = ofValues(scale, levels, false);
    std::ranges::sort(levels);
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
    made.axis_.fixed.clear();
    for (const double level : levels) made.axis_.fixed.push_back({made.place(level), formatNumber(level)});
    return made;
}

double ChartScale::place(double value) const {
    const double where = axis_.scale == Axis::Scale::linear ? direction_ * value
                                                            : (value > 0 ? std::log10(value) : placeOfZero_);
    return std::clamp(where, axis_.range.low, axis_.range.high);
}

}  // namespace heuriscope::ui
