// The subcommands of heuriscope-cli. Each returns an exit status, or throws.
#pragma once

#include <string>

#include "engine/run/run_spec.hpp"

namespace heuriscope {

enum class Output { text, json };

int solveCommand(RunSpec spec, const std::string& record, const std::string& tourOut, Output output);
/// Of `changes`, the stop rules count if there are any, and the devices unless they are empty.
int resumeCommand(const std::string& path, const RunSpec& changes, const std::string& tourOut, Output output);
int evaluateCommand(const RunSpec& spec, const std::string& tourFile, Output output);
int listCommand(const std::string& topic, Output output);

}  // namespace heuriscope
