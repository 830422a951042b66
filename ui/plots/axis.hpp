#pragma once

#include <QString>
#include <vector>

namespace heuriscope::ui {

/// Differences between values up to this cannot overflow.
inline constexpr double kLargestPlotted = 1e300;

struct Range {
    double low = 0;
    double high = 1;

    [[nodiscard]] double span() const { return high - low; }
    [[nodiscard]] double shareOf(double value) const { return (value - low) / span(); }
    [[nodiscard]] double at(double share) const { return low + share * span(); }
    [[nodiscard]] Range moved(double share) const { return {at(share), at(1 + share)}; }
    /// Keeps the value at `share` there.
    [[nodiscard]] Range zoomed(double share, double factor) const {
        return {at(share - share / factor), at(share + (1 - share) / factor)};
    }
    [[nodiscard]] Range including(double value) const {
        return {value < low ? value : low, value > high ? value : high};
    }
    /// With a margin at each end, and wide enough for ticks that differ.
    [[nodiscard]] Range padded() const;

    bool operator==(const Range&) const = default;
};

struct Tick {
    double value = 0;
    QString label;
};

/// Such as 10⁻⁶, or 100.
QString powerOfTen(double exponent);

struct Axis {
    /// In the last two, values are base-10 logarithms.
    enum class Scale { linear, logPercent, log };

    QString title;
    Range range;
    Scale scale = Scale::linear;
    double labelFactor = 1;  ///< Such as 1000, for seconds that are labelled in milliseconds.

    /// In place of round values, of which those are left out that would not fit.
    std::vector<Tick> fixed = {};
    bool isNominal = false;  ///< Its ticks name rows or columns, so it has no grid.

    /// At most about `most` round values: 1, 2 or 5 times a power of ten apart.
    [[nodiscard]] std::vector<Tick> ticks(int most) const;
};

}  // namespace heuriscope::ui
