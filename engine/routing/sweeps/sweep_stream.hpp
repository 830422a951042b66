#pragma once

#include "engine/routing/moves/host_route.hpp"
#include "engine/routing/sweeps/neighbourhoods.hpp"

namespace heuriscope {

/// A queue on some device that sweeps routes that the host holds. One host thread uses it at a time.
struct SweepStream {
    Device* device;
    CostModel model;
    std::byte* route;
    Candidate* bests;
    int rowsPerLaunch;
    std::shared_ptr<const HostRoute> uploaded = {};

    /// Sets `found[row]` to each of the rows' best improving move. The route must have the model's shape.
    void sweep(const std::shared_ptr<const HostRoute>& swept, Neighbourhood neighbourhood, RowRange rows,
               Candidate* found);
};

/// One for each neighbourhood, over `first` and its companions in turn. A CPU takes at most one a thread.
std::vector<SweepStream> openSweepStreams(const RoutingProblem& problem, Device& first);

}  // namespace heuriscope
