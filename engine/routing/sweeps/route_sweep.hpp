#pragma once

#include "engine/device/cpu_device.hpp"
#include "engine/routing/sweeps/neighbourhoods.hpp"

namespace heuriscope {

/// Finds the best improving move of some rows of one route. Several of these can run at once, on different
/// streams, so on the CPU it takes one thread.
struct SweepRoute {
    CostModel model;  ///< From uploadSweepModel.
    std::byte* route = nullptr;
    Neighbourhood neighbourhood = Neighbourhood::swap;
    RowRange rows;
    Candidate* bests = nullptr;  ///< One for every row of the route.

    [[nodiscard]] std::string_view name() const { return nameIn(kNeighbourhoodNames, neighbourhood); }
};

void runOnCpu(CpuDevice& device, const SweepRoute& work);
void runOnCuda(Device& device, const SweepRoute& work);

}  // namespace heuriscope
