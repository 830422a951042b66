#include "engine/algorithms/annealed_ils/annealed_ils.hpp"

#include <algorithm>

#include "engine/algorithms/annealed_ils/cooling_planner.hpp"
#include "engine/algorithms/annealed_ils/work.hpp"
#include "engine/algorithms/routing/construction.hpp"
#include "engine/algorithms/routing/search_pool.hpp"
#include "engine/device/launch.hpp"

namespace heuriscope {
namespace {

std::int64_t automaticSearches(const SolverSetup& setup, const DeviceInfo& device) {
    const int size = setup.routing().size();
    if (setup.repeatable) return std::clamp(32'000 / size, 8, 32);
    if (device.backend == Backend::cuda) return std::int64_t{device.units} * std::clamp(4'500 / size, 1, 4);
    const int wanted = std::clamp((setup.routing().isLatency() ? 8'000 : 3'000) / size, 1, 16);
    return std::int64_t{(wanted + device.units - 1) / device.units} * device.units;
}

ParameterValues settleAutomatic(const SolverSetup& setup, const DeviceInfo& device) {
    constexpr int kMostCitiesForRandomStart = 2000;
    const RoutingProblem& problem = setup.routing();
    ParameterValues values = setup.parameters;
    const std::int64_t searches = values.settle("searches", automaticSearches(setup, device));
    // A few searches that are culled often soon all hold one route.
    values.settle<std::int64_t>("cull", searches >= 128 ? 150 : 500);
    values.settle("temperature", problem.isLatency() ? 1.0 : 0.5);
    values.settle<std::string>("start", problem.size() <= kMostCitiesForRandomStart ? "random" : "greedy");
    return values;
}

class AnnealedIls final : public Solver {
public:
    AnnealedIls(const SolverSetup& setup, Device& device)
        : device_(device),
          parameters_(settleAutomatic(setup, device.info())),
          planner_(setup),
          pool_(
              device,
              uploadCostModel(setup.routing(), fastestMetric(setup.routing(), device.info().backend), device),
              {parameters_.whole("searches"), DescentMemory::bytes(setup.routing().size()), setup.target}),
          order_(device.allocate<int>(pool_.view().searches)),
          cullEvery_(pool_.view().searches >= 4 ? parameters_.whole("cull") : 0) {
        anneal_.pool = pool_.view();
        anneal_.neighbours = uploadNeighbours(setup.routing(), device, setup.cancel);
        anneal_.neighbours.chained = parameters_.get<std::string>("or-opt") == "long";
        anneal_.seed = setup.seed;
        anneal_.temperature = static_cast<float>(parameters_.get<double>("temperature"));
        anneal_.longestKick = std::min(parameters_.whole("kick"), (setup.routing().size() - 1) / 2);
        anneal_.kickApart = parameters_.whole("apart");
        pool_.start(firstRoutes(setup));
    }

    Slice advance(int iterations) override {
        const auto began = Clock::now();
        const std::int64_t first = pool_.iterationsDone();
        iterations = planner_.allow(first, pool_.fitToLog(iterations));
        anneal_.cooling = planner_.cooling();
        for (int row = 0; row < iterations; row += anneal_.range.count) {
            const std::int64_t iteration = first + row;
            int count = iterations - row;
            if (cullEvery_ > 0) {
                const auto sinceCull = static_cast<int>(iteration % cullEvery_);
                if (sinceCull == 0 && iteration > 0) cull(iteration);
                count = std::min(count, cullEvery_ - sinceCull);
            }
            anneal_.range = {iteration, count, row};
            launch(device_, anneal_);
        }
        Slice slice = pool_.collect(iterations);
        planner_.observe(pool_.iterationsDone(), secondsSince(began));
        parameters_.set("cooling", planner_.cooling().firstCycle);
        parameters_.set("reheats", std::int64_t{planner_.cooling().reheats});
        return slice;
    }

    [[nodiscard]] const ParameterValues& parameters() const override { return parameters_; }

private:
    [[nodiscard]] std::vector<Tour> firstRoutes(const SolverSetup& setup) const {
        if (parameters_.get<std::string>("start") == "greedy")
            return {nearestNeighbourTour(setup.routing(), setup.cancel)};
        std::vector<Tour> tours;
        for (int search = 0; search < pool_.view().searches; ++search) {
            if (setup.cancel.stop_requested()) throw Cancelled();
            RandomStream random(setup.seed, search, RandomStream::kSetUp);
            tours.push_back(randomTour(setup.routing().size(), random));
        }
        return tours;
    }

    void cull(std::int64_t iteration) {
        launch(device_, Select{{pool_.view(), order_}, {pool_.view(), order_, anneal_.seed, iteration}});
    }

    Device& device_;
    ParameterValues parameters_;
    CoolingPlanner planner_;
    SearchPool pool_;
    int* order_;
    int cullEvery_;
    Anneal anneal_;
};

}  // namespace

Algorithm annealedIlsAlgorithm() {
    return {
        .name = "annealed-ils",
        .title = "Annealed ILS",
        .summary =
            "Many searches kick and repair their routes, accept fewer losses as they cool, and replace "
            "their worst with copies of their best.",
        .iteration = "one kick and its repair, in every search",
        .endsByItself = false,
        .parameters =
            {
                wholeParameter("searches", "Searches",
                               "How many searches run side by side. Auto suits the device and the instance.",
                               1, 16384),
                realParameter(
                    "temperature", "Temperature",
                    "The starting temperature, as a multiple of the route's cost per city. At 0 no loss is "
                    "accepted.",
                    0, 100),
                wholeParameter("kick", "Kick size", "The longest segment that a kick moves, in cities.", 1,
                               kMostCities, 30),
                wholeParameter("apart", "Kick reach",
                               "The most cities that lie between the two segments of a kick. At 0, a long "
                               "or-opt move can undo any kick.",
                               0, kMostCities, 30),
                wholeParameter(
                    "cull", "Cull every",
                    "Iterations between replacements of the worst quarter of the searches. At 0 none is "
                    "replaced.",
                    0, 1e9),
                wholeParameter(
                    "cooling", "Cooling length",
                    "Iterations until the temperature first reaches 0. Auto fits it to the stop rule.", 1,
                    1e15),
                wholeParameter("reheats", "Reheats",
                               "How often to reheat, each time cooling for twice as long. Auto fits it to "
                               "the stop rule.",
                               0, CoolingPlanner::kEndlessReheats),
                choiceParameter("start", "First route",
                                "Random, or greedy (nearest neighbour). Auto is random up to 2,000 cities.",
                                {"random", "greedy"}),
                choiceParameter("or-opt", "Or-opt",
                                "The repair moves segments of up to three cities, or also long ones whose "
                                "two ends both meet a neighbour (Or-3opt).",
                                {"short", "long"}, "long"),
            },
        .create = [](const SolverSetup& setup, Device& device) -> std::unique_ptr<Solver> {
            return std::make_unique<AnnealedIls>(setup, device);
        },
    };
}

}  // namespace heuriscope
