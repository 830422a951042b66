// Each kind of study is two functions of the outcomes so far, so resuming needs no other state.
#pragma once

#include "engine/study/study.hpp"
#include "engine/study/trial.hpp"

namespace heuriscope {

/// The runs that can be named now, in order, including those that are done. Once all are, the study is.
std::vector<Trial> trialsOf(const Study& study, const Outcomes& outcomes);
Report reportOn(const Study& study, const Outcomes& outcomes);

/// Before it begins. `secondsPerIteration` is a guess, for runs with no time limit.
double estimateSeconds(const Study& study, double secondsPerIteration);

/// The keys of a sweep's runs that lack a value which their set-up names. Files of format 1 may hold some.
std::vector<std::string> mislabelledRuns(const Study& study, const Outcomes& outcomes);

// The same for each kind.
std::vector<Trial> speedupTrials(const Study& study, const Outcomes& outcomes);
Report speedupReport(const Study& study, const Outcomes& outcomes);
std::vector<Trial> sweepTrials(const Study& study);
Report sweepReport(const Study& study, const Outcomes& outcomes);
std::vector<Trial> tuningTrials(const Study& study, const Outcomes& outcomes);
Report tuningReport(const Study& study, const Outcomes& outcomes);

}  // namespace heuriscope
