#include "engine/run/islands/deploy.hpp"

#include "engine/algorithms/registry.hpp"
#include "engine/algorithms/routing/tiny_solver.hpp"
#include "engine/run/islands/archipelago.hpp"
#include "engine/run/islands/split.hpp"

namespace heuriscope {

std::unique_ptr<Deployment> deploy(const RunSpec& spec, const SolverSetup& setup, Cluster* cluster) {
    const Algorithm& algorithm = findAlgorithm(spec.algorithm);
    const RoutingProblem* routing = setup.problem.routing();
    // There is nothing to divide, or the algorithm's own refusal follows.
    if (routing != nullptr ? routing->size() <= kMostTinyCities : !algorithm.evolvesPopulation)
        return deployOne(spec.algorithm, setup, {selectDevices(spec.devices).front()});
    if (cluster != nullptr)
        return deployIslands(spec, setup, cluster->connect(spec, setup.problem, setup.cancel));

    const auto islands = static_cast<int>(parseSplit(spec.split).size());
    const std::vector<DeviceInfo> devices = selectDevices(spec.devices, islands);
    if (devices.size() == 1 || (islands == 0 && algorithm.isAsynchronous(setup.parameters)))
        return deployOne(spec.algorithm, setup, devices);
    std::vector<Berth> berths;
    berths.reserve(devices.size());
    for (const DeviceInfo& device : devices)
        berths.push_back(
            {device, (berths.empty() ? linkInThisThread : linkInNewThread)(setup.problem, setup.cancel)});
    return deployIslands(spec, setup, std::move(berths));
}

}  // namespace heuriscope
