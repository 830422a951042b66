#include "engine/routing/sweeps/sweep_stream.hpp"

#include <utility>

#include "engine/device/launch.hpp"

namespace heuriscope {

void SweepStream::sweep(const std::shared_ptr<const HostRoute>& swept, Neighbourhood neighbourhood,
                        RowRange rows, Candidate* found) {
    if (std::exchange(uploaded, swept) != swept) device->overwrite("upload route", route, swept->bytes());
    launch(*device, SweepRoute{model, route, neighbourhood, rows, bests});
    device->copy("copy moves", found + rows.first, bests + rows.first, rows.end - rows.first);
}

std::vector<SweepStream> openSweepStreams(const RoutingProblem& problem, Device& first) {
    const std::vector<Device*> devices = first.withCompanions();
    std::vector<SweepStream> streams;
    std::vector<CostModel> models(devices.size());
    for (int round = 0; round < kNeighbourhoods; ++round) {
        for (std::size_t index = 0; index < devices.size() && streams.size() < kNeighbourhoods; ++index) {
            Device& device = *devices[index];
            const bool isCpu = device.info().backend == Backend::cpu;
            if (isCpu && round >= device.info().units) continue;
            device.select();
            if (round == 0)
                models[index] =
                    uploadCostModel(problem, fastestMetric(problem, device.info().backend), device);
            device.wait();  // The other streams read that model too.
            Device& queue = round == 0 ? device : device.openStream();
            const std::int64_t moves = kMovesPerUnitAndSlice * (isCpu ? 4 : device.info().units);
            streams.push_back({&queue, models[index],
                               queue.allocate<std::byte>(routeBytes(models[index].shape, problem.size())),
                               queue.allocate<Candidate>(problem.size()),
                               static_cast<int>(moves / problem.size())});
        }
    }
    return streams;
}

}  // namespace heuriscope
