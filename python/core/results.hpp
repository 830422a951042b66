#pragma once

#include "engine/run/engine.hpp"
#include "python/core/binding.hpp"

namespace heuriscope::python {

/// The arguments of Python's Result. The status has a snapshot.
nb::dict resultOf(const Problem& problem, const EngineStatus& status);

nb::dict readRun(const std::string& path);
nb::object readMap(const std::string& runFile);

/// A copy of the run file or, by the ending, its best route.
void exportRun(const std::string& runFile, const std::string& path);

}  // namespace heuriscope::python
