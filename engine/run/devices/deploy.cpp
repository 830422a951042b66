#include "engine/run/devices/deploy.hpp"

#include "engine/core/algorithm.hpp"
#include "engine/routing/tiny_search.hpp"
#include "engine/run/devices/multi_device_search.hpp"
#include "engine/run/state/split.hpp"

namespace heuriscope {

std::unique_ptr<Deployment> deploy(const RunSpec& spec, const SearchSetup& setup, Cluster* cluster) {
    const Algorithm& algorithm = *setup.algorithm;
    const RoutingProblem* routing = setup.problem.as<RoutingProblem>();
    // There is nothing to divide, or the algorithm's own refusal follows.
    if (routing != nullptr ? routing->size() <= kMostTinyCities : !algorithm.evolvesPopulation)
        return deployOne(setup, {selectDevices(spec.devices).front()});
    if (cluster != nullptr)
        return deployOnWorkers(spec, setup, cluster->connect(spec, setup.problem, setup.cancel));

    const auto shares = static_cast<int>(parseSplit(spec.split).size());
    const std::vector<DeviceInfo> devices = selectDevices(spec.devices, shares);
    if (devices.size() == 1 || (shares == 0 && algorithm.isAsynchronous(setup.parameters)))
        return deployOne(setup, devices);
    std::vector<Worker> workers;
    workers.reserve(devices.size());
    for (const DeviceInfo& device : devices)
        workers.push_back(
            {device, (workers.empty() ? linkInThisThread : linkInNewThread)(setup.problem, setup.cancel)});
    return deployOnWorkers(spec, setup, std::move(workers));
}

}  // namespace heuriscope
