#include "engine/population/evaluators/route_decoder.hpp"

namespace heuriscope {
namespace {

Cost decodeOnCpu(const RouteDecoder& decoder, const Population& population, std::byte* keys,
                 const std::stop_token& cancel) {
    thread_local std::vector<SortKey> sorted;
    thread_local std::vector<SortKey> spare;
    thread_local std::vector<std::byte> workspace;
    sorted.resize(population.genes);
    for (int index = 0; index < population.genes; ++index)
        sorted[index] = sortKeyOf(population.gene(keys, index), index);
    sortKeys(sorted, spare);
    workspace.assign(decoder.workspaceBytes(), {});
    Cost cost = 0;
    decoder.model.visit([&](const auto& costs) {
        cost = decoder.searchesLocally
                   ? decoder.improve(SoloTeam{}, costs, sorted.data(), population, keys, workspace.data(),
                                     [&] { return cancel.stop_requested(); })
                   : RouteDecoder::price(SoloTeam{}, costs, sorted.data());
    });
    return cost;
}

}  // namespace

Evaluator routePricing(const RoutingProblem& problem, bool searchesLocally, Device& device,
                       const std::stop_token& cancel) {
    const RouteDecoder decoder{
        uploadCostModel(problem, fastestMetric(problem, device.info().backend), device), searchesLocally,
        searchesLocally ? Neighbours(problem, cancel).upload(device) : NeighbourLists{}};
#if HEURISCOPE_HAS_CUDA
    if (device.info().backend == Backend::cuda) return {.onGpu = decodeOnCuda(decoder, device, cancel)};
#endif
    return {.onCpu = [decoder, cancel](const Population& population, std::byte* keys) {
        // The very first is always decoded, so that set-up has a route to show.
        if (cancel.stop_requested() && keys != population.rows) return kInfiniteCost;
        return decodeOnCpu(decoder, population, keys, cancel);
    }};
}

}  // namespace heuriscope
