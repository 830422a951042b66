// What the reports of all kinds of study share.
#pragma once

#include "engine/study/study.hpp"
#include "engine/study/trial.hpp"

namespace heuriscope {

/// Null unless it is done and has run.
const Outcome* findRun(const Outcomes& outcomes, const std::string& key);

/// NaN if it has none.
double valueOf(const Outcome& outcome, Measure measure);
std::string titleOf(Measure measure, const RunSpec& spec);

/// Whether its result is the same at any speed, so that it may share a device.
bool mayShareDevice(const Study& study, const RunSpec& spec);

/// "Measured on …", with every hardware that the outcomes name.
std::string hardwareNote(const Outcomes& outcomes);

/// A numeric scale if all its levels are numbers, and otherwise their labels. `places` has each level's
/// value.
struct FactorScale {
    explicit FactorScale(const Factor& factor);

    Chart::Scale scale;
    std::vector<double> places;
};

/// The least, quartiles, median and greatest of some runs, and the one nearest that median. NaN without any.
Chart::Point boxOf(double x, const std::vector<std::string>& keys, const Outcomes& outcomes, Measure measure);

/// Gives the chart a logarithmic vertical scale if its values span several decades.
void suitScale(Chart& chart);

}  // namespace heuriscope
