#include "engine/algorithms/gvns/gvns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/algorithms/gvns/work.hpp"
#include "engine/algorithms/routing/construction.hpp"
#include "engine/algorithms/routing/search_pool.hpp"
#include "engine/device/launch.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

// Past this, building the first routes takes minutes and one descent takes days.
constexpr int kMostGvnsCities = 20'000;
// About 10 ms of work for one CPU thread, or for one multiprocessor of a small GPU.
constexpr std::int64_t kMovesPerUnitAndSlice = 2'000'000;

constexpr NameTable<Selection, 4> kSelections{{{"best", Selection::best},
                                               {"first", Selection::first},
                                               {"multi", Selection::multi},
                                               {"multi-exact", Selection::multiExact}}};

class Gvns final : public Solver {
public:
    Gvns(const SolverSetup& setup, Device& device)
        : device_(device),
          parameters_(setup.parameters),
          pool_(
              device,
              uploadCostModel(setup.routing(), fastestMetric(setup.routing(), device.info().backend), device),
              {parameters_.whole("restarts"), RestartState::bytes(setup.routing().size()), setup.target}),
          rowsPerSlice_(
              static_cast<int>(kMovesPerUnitAndSlice * device.info().units / setup.routing().size())) {
        const int size = setup.routing().size();
        const auto kick = static_cast<int>(parameters_.settle<std::int64_t>("kick", std::max(size / 10, 3)));
        sweep_.pool = pool_.view();
        sweep_.seed = setup.seed;
        sweep_.randomOrder = parameters_.get<std::string>("search") == "rvnd";
        sweep_.selection = requireIn(kSelections, parameters_.get<std::string>("select"), "selection");
        if (sweep_.selection == Selection::multiExact) rowsPerSlice_ /= 2 * kNeighbourhoods;
        sweep_.roundsWithoutGain =
            static_cast<int>(parameters_.settle<std::int64_t>("rounds", std::min(size, 100)));
        sweep_.longestKick = std::min(kick, (size - 1) / 2);
        // Segments of 2 or more leave a small route too few kicks to choose from.
        sweep_.shortestKick = sweep_.longestKick > 3 ? 2 : 1;
        pool_.start(firstRoutes(setup));
    }

    Slice advance(int iterations) override {
        if (iterations == 0) return pool_.collect(0);
        const int all = sweep_.allRows();
        sweep_.rows = {nextRow_, std::min(nextRow_ + rowsPerSlice_, all)};
        sweep_.range = {pool_.iterationsDone(), rowsPerSlice_ >= all ? pool_.fitToLog(iterations) : 1, 0};
        launch(device_, sweep_);
        nextRow_ = sweep_.concludes() ? 0 : sweep_.rows.end;
        return pool_.collect(sweep_.concludes() ? sweep_.range.count : 0);
    }

    [[nodiscard]] const ParameterValues& parameters() const override { return parameters_; }

private:
    [[nodiscard]] std::vector<Tour> firstRoutes(const SolverSetup& setup) const {
        const auto hundredths = static_cast<int>(std::lround(100 * parameters_.get<double>("alpha")));
        std::vector<Tour> tours(pool_.view().searches);
        parallelFor(usableCores(), pool_.view().searches, [&](int restart) {
            RandomStream random(setup.seed, restart, RandomStream::kSetUp);
            const double alpha = random.between(0, hundredths) / 100.0;
            tours[restart] = parameters_.get<std::string>("start") == "random"
                                 ? randomTour(setup.routing().size(), random)
                                 : greedyRandomTour(setup.routing(), alpha, random, setup.cancel);
        });
        return tours;
    }

    Device& device_;
    ParameterValues parameters_;
    SearchPool pool_;
    Sweep sweep_;
    int rowsPerSlice_;
    int nextRow_ = 0;
};

std::unique_ptr<Solver> createGvns(const SolverSetup& setup, Device& device) {
    if (setup.routing().size() > kMostGvnsCities) {
        throw InputError(
            fmt::format("gvns prices n² moves for each one it makes, so it takes up to {} cities; {} "
                        "has {}. Use annealed-ils",
                        kMostGvnsCities, setup.routing().instance().name, setup.routing().size()));
    }
    return std::make_unique<Gvns>(setup, device);
}

}  // namespace

Algorithm gvnsAlgorithm() {
    return {
        .name = "gvns",
        .title = "GVNS (Rios)",
        .summary =
            "Each restart builds a greedy random route, then alternates a descent through five whole "
            "neighbourhoods with a double-bridge kick.",
        .iteration = "one sweep of a neighbourhood, in every restart",
        .endsByItself = true,
        .parameters =
            {
                wholeParameter("restarts", "Restarts",
                               "How many independent routes are built and improved, side by side.", 1, 4096,
                               10),
                choiceParameter(
                    "search", "Descent",
                    "vnd tries swap, 2-opt and or-opt 1 to 3 in that order; rvnd in a random one.",
                    {"vnd", "rvnd"}, "rvnd"),
                choiceParameter("select", "Selection",
                                "What a sweep applies: its best move, its first gain, many that do not "
                                "conflict, or the best such set from all five neighbourhoods.",
                                {"best", "first", "multi", "multi-exact"}, "best"),
                choiceParameter("start", "First route", "Greedy at random, or wholly random.",
                                {"greedy", "random"}, "greedy"),
                wholeParameter(
                    "rounds", "Rounds",
                    "A restart ends after this many kicks in a row without gain. Auto is the number "
                    "of cities, up to 100.",
                    0, 1e9),
                realParameter("alpha", "Largest α",
                              "Each next city is drawn from the nearest α share of those left. A restart "
                              "draws its α from 0 up to this, in hundredths.",
                              0, 1, 0.25),
                wholeParameter("kick", "Kick size",
                               "The longest segment that a kick moves, in cities. Auto is a tenth of them.",
                               1, kMostCities),
            },
        .create = createGvns,
    };
}

}  // namespace heuriscope
