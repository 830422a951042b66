#pragma once

#include "engine/study/report/report.hpp"
#include "ui/plots/axis.hpp"

namespace heuriscope::ui {

/// An axis for some of a study's values, and where each goes on it.
class ChartScale {
public:
    /// Names at 0, 1, 2 … or, for rows, which are read downwards, at 0, -1, -2 …
    static ChartScale ofNames(const std::string& title, const std::vector<std::string>& names,
                              bool downwards);
    /// Wide enough for all that are finite. On a logarithmic scale, 0 gets a place of its own below the rest.
    static ChartScale ofValues(const Chart::Scale& scale, const std::vector<double>& values, bool fromZero);
    /// The same with a tick at each, as for the levels of a factor.
    static ChartScale ofLevels(const Chart::Scale& scale, std::vector<double> levels);

    [[nodiscard]] const Axis& axis() const { return axis_; }
    /// Never beyond the axis.
    [[nodiscard]] double place(double value) const;

private:
    Axis axis_;
    double direction_ = 1;
    double placeOfZero_ = -HUGE_VAL;
};

}  // namespace heuriscope::ui
