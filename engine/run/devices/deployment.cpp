#include "engine/run/devices/deployment.hpp"

#include "engine/algorithms/registry.hpp"
#include "engine/population/search/precision.hpp"
#include "engine/scripts/script.hpp"

namespace heuriscope {
namespace {

class OneDevice final : public Deployment {
public:
    OneDevice(const SearchSetup& setup, const std::vector<DeviceInfo>& devices)
        : device_(openDevice(devices.front())), ids_(devices.front().id()) {
        for (const DeviceInfo& other : std::span(devices).subspan(1))
            ids_ += "," + device_->openCompanion(other).info().id();
        // The time limit holds from the first report. A formula has yet to be compiled, which is no search.
        // A script keeps its own time until its first yield.
        if (setup.problem.as<RoutingProblem>() != nullptr && !namesScript(setup.algorithm->name))
            setup.progress(0);
        search_ = makeSearch(*setup.algorithm, setup, *device_);
    }

    Search& search() override { return *search_; }

    std::vector<DeviceReport> takeReports() override {
        std::vector<DeviceReport> reports;
        for (Device* device : device_->withCompanions())
            reports.push_back({device->info(), device->streams(), device->bytesAllocated(),
                               device->takeActivitiesOfStreams()});
        return reports;
    }

    void describe(RunSpec& spec) const override {
        spec.devices = ids_;
        spec.split = RunSpec().split;
        spec.sync.reset();
    }

private:
    std::unique_ptr<Device> device_;
    std::string ids_;
    std::unique_ptr<Search> search_;
};

}  // namespace

SearchSetup setupFor(const RunSpec& spec, const Problem& problem, const std::stop_token& cancel) {
    const StopRules& stop = spec.stop;
    const bool repeatable = stop.iterations || stop.evaluations || (!stop.seconds && stop != StopRules{});
    const auto target = stop.target ? std::optional(problem->costOfTarget(*stop.target)) : std::nullopt;
    const Algorithm& algorithm = findAlgorithm(spec.algorithm);
    SearchSetup setup{problem,         algorithm.complete(spec.parameters),
                      spec.seed,       stop.seconds,
                      stop.iterations, repeatable,
                      target,          cancel,
                      spec.start};
    setup.algorithm = &algorithm;
    setup.evaluations = stop.evaluations;
    setup.startPoint = startPointOf(spec, problem);
    if (algorithm.evolvesPopulation) settlePrecision(setup, algorithm);
    return setup;
}

std::unique_ptr<Deployment> deployOne(const SearchSetup& setup, const std::vector<DeviceInfo>& devices) {
    return std::make_unique<OneDevice>(setup, devices);
}

}  // namespace heuriscope
