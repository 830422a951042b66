#pragma once

#include <QString>
#include <vector>

namespace heuriscope::ui {

struct Range {
    double low = 0;
    double high = 1;

    [[nodiscard]] double span() const { return high - low; }
    [[nodiscard]] double shareOf(double value) const { return (value - low) / span(); }
    [[nodiscard]] double at(double share) const { return low + share * span(); }
};

struct Tick {
    double value = 0;
    QString label;
};

struct Axis {
    QString title;
    Range range;
    bool logPercent = false;  ///< Values are base-10 logarithms of percentages.

    /// At most about `most` round values: 1, 2 or 5 times a power of ten apart.
    [[nodiscard]] std::vector<Tick> ticks(int most) const;
};

}  // namespace heuriscope::ui
