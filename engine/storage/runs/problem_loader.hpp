#pragma once

#include "engine/run/state/run_spec.hpp"

namespace heuriscope {

/// As loadInstance, but a run file gives its instance too.
std::shared_ptr<const Instance> loadCities(const std::string& source, std::string_view columns = {});

/// The function or the routes that the spec names, read from a file if need be. Throws InputError.
Problem loadProblem(const RunSpec& spec);

}  // namespace heuriscope
