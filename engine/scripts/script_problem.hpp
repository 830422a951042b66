#pragma once

#include "engine/scripts/script.hpp"

namespace heuriscope {

/// The function that a script defines. It can be shown without running the script. Throws InputError if the
/// script defines an algorithm.
Problem problemOf(const Script& script);

/// The set-up's problem. If it is a script's, it comes with one Python for the whole run, which heeds the
/// run's limits.
Problem withScriptProcess(const SearchSetup& setup);

/// What the problem's script says that a point stands for, such as the items that keys decode to. Empty if it
/// says nothing, or is not open. This runs it. Throws InputError and Cancelled.
std::string meaningOf(const Problem& problem, const std::vector<double>& x,
                      const std::stop_token& cancel = {});

}  // namespace heuriscope
