#include "engine/population/evaluators/route_decoder.hpp"

#include <atomic>

namespace heuriscope {
namespace {

Cost decodeOnCpu(const RouteDecoder& decoder, const GeneFormat& format, std::byte* keys,
                 const std::stop_token& cancel) {
    thread_local std::vector<SortKey> sorted;
    thread_local std::vector<SortKey> spare;
    thread_local std::vector<std::byte> workspace;
    sorted.resize(format.genes);
    for (int index = 0; index < format.genes; ++index)
        sorted[index] = sortKeyOf(format.gene(keys, index), index);
    sortKeys(sorted, spare);
    workspace.assign(decoder.workspaceBytes(), {});
    Cost cost = 0;
    decoder.model.visit([&](const auto& costs) {
        cost = decoder.searchesLocally
                   ? decoder.improve(SoloTeam{}, costs, sorted.data(), format, keys, workspace.data(),
                                     [&] { return cancel.stop_requested(); })
                   : RouteDecoder::costOf(SoloTeam{}, costs, sorted.data());
    });
    return cost;
}

class CpuRouteEvaluator final : public RowEvaluator {
public:
    CpuRouteEvaluator(const RouteDecoder& decoder, std::stop_token cancel)
        : decoder_(decoder), cancel_(std::move(cancel)) {}

    Cost evaluateRow(const GeneFormat& format, std::byte* keys) const override {
        // One is decoded even then, so that set-up has a route to show.
        if (cancel_.stop_requested() && hasDecodedLate_.exchange(true)) return kInfiniteCost;
        return decodeOnCpu(decoder_, format, keys, cancel_);
    }

private:
    RouteDecoder decoder_;
    std::stop_token cancel_;
    mutable std::atomic<bool> hasDecodedLate_ = false;
};

}  // namespace

std::unique_ptr<Evaluator> makeRouteEvaluator(const RoutingProblem& problem, bool searchesLocally,
                                              Device& device, const std::stop_token& cancel) {
    const RouteDecoder decoder{
        uploadCostModel(problem, fastestMetric(problem, device.info().backend), device), searchesLocally,
        searchesLocally ? Neighbours(problem, cancel).upload(device) : NeighbourLists{}};
#if HEURISCOPE_HAS_CUDA
    if (device.info().backend == Backend::cuda) return makeCudaRouteEvaluator(decoder, device, cancel);
#endif
    return std::make_unique<CpuRouteEvaluator>(decoder, cancel);
}

}  // namespace heuriscope
