#pragma once

#include "engine/device/cpu_device.hpp"
#include "engine/routing/moves/host_route.hpp"
#include "engine/routing/sweeps/neighbourhoods.hpp"

namespace heuriscope {

/// Finds the best improving move of some rows of one route. Several of these can run at once, on different
/// streams, so on the CPU it takes one thread.
struct SweepRoute {
    CostModel model;
    std::byte* route = nullptr;
    Neighbourhood neighbourhood = Neighbourhood::swap;
    RowRange rows;
    Candidate* bests = nullptr;  ///< One for every row of the route.

    [[nodiscard]] std::string_view name() const { return nameIn(kNeighbourhoodNames, neighbourhood); }
};

void runOnCpu(CpuDevice& device, const SweepRoute& work);
void runOnCuda(Device& device, const SweepRoute& work);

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
