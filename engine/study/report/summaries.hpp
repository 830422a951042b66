// What the reports of all kinds of study share.
#pragma once

#include "engine/study/design/trials.hpp"
#include "engine/study/report/report.hpp"

namespace heuriscope {

/// Of the runs among `keys` that are done and have run. +∞ stands for no value, which is worse than any.
std::vector<double> valuesOfRuns(const std::vector<std::string>& keys, const Outcomes& outcomes,
                                 Measure measure);
/// The same of runs that have run.
std::vector<double> valuesOfRuns(const std::vector<const Outcome*>& runs, Measure measure);
/// NaN of nothing, or over a run with no value. The same values give the same mean in any order.
double meanValue(std::vector<double> values);
/// How many of them have no value.
std::ptrdiff_t countWithoutValue(const std::vector<double>& values);
std::ptrdiff_t countWithoutValue(const Outcomes& outcomes, Measure measure);
/// " (no value in 19 of 20)", or nothing.
std::string noValueNote(const std::vector<double>& values);
/// Empty where the figure falls among runs with no value.
Table::Cell figureCell(double figure);
std::string titleOf(Measure measure, const RunSpec& spec);

/// "Measured on …", with every hardware that the outcomes name.
std::string hardwareNote(const Outcomes& outcomes);

/// A numeric scale if all its levels are numbers, and otherwise their labels. `places` has each level's
/// value.
struct FactorScale {
    explicit FactorScale(const Factor& factor);

    Chart::Scale scale;
    std::vector<double> places;
};

/// The least, quartiles, median and greatest of some runs, and the one nearest that median. Runs with no
/// value count as +∞. Where the median is one of them, or there are no runs, `y` is NaN.
Chart::Point boxOf(double x, const std::vector<std::string>& keys, const Outcomes& outcomes, Measure measure);

/// The same of any values, with +∞ for none.
Chart::Point boxOf(double x, const std::vector<double>& values);

/// Gives the chart a logarithmic vertical scale if its values span several decades.
void suitScale(Chart& chart);
/// The same for a chart of valueOf's, which it first gives the sign that users know.
void suitScale(Chart& chart, Measure measure, const RunSpec& spec);

}  // namespace heuriscope
