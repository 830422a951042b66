#pragma once

#include "engine/core/search.hpp"
#include "engine/run/state/run_spec.hpp"

namespace heuriscope {

/// Where a timed run lists the CPU beside GPUs and leaves the split open, times the GPUs with it and without,
/// and settles the spec on the faster. Returns whether that leaves the CPU out.
bool leaveOutSlowCpu(RunSpec& spec, const SearchSetup& setup);

}  // namespace heuriscope
