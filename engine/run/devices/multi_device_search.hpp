#pragma once

#include "engine/run/devices/worker.hpp"

namespace heuriscope {

/// One search made of a search on each worker. They keep in step, and at set iterations each gets the best of
/// all, so the result depends on the split but not on where they run.
std::unique_ptr<Deployment> deployOnWorkers(const RunSpec& spec, const SearchSetup& setup,
                                            std::vector<Worker> workers);

}  // namespace heuriscope
