#pragma once

#include "engine/run/devices/worker.hpp"

namespace heuriscope {

/// One search, or a worker on each of the spec's devices or of the cluster's processes.
std::unique_ptr<Deployment> deploy(const RunSpec& spec, const SearchSetup& setup, Cluster* cluster);

}  // namespace heuriscope
