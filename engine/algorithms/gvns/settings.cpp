#include "engine/algorithms/gvns/settings.hpp"

#include <algorithm>

#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/construction.hpp"
#include "engine/routing/moves/move_switches.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {

Sweep sweepFor(const SearchSetup& setup, ParameterValues& parameters) {
    const int size = setup.problem.get<RoutingProblem>().size();
    parameters.settle<std::int64_t>("kick", std::max(size / 10, 3));
    parameters.settle<std::int64_t>("rounds", std::min(size, 100));
    Sweep sweep;
    sweep.seed = setup.seed;
    sweep.randomOrder = parameters.get<std::string>("search") == "rvnd";
    sweep.selection = parameters.chosen("select", kSelections);
    retune(sweep, parameters, size);
    return sweep;
}

void retune(Sweep& sweep, const ParameterValues& parameters, int size) {
    sweep.moves = movesSwitchedOn(parameters);
    sweep.roundsWithoutGain = parameters.getInt("rounds");
    sweep.longestKick = std::min(parameters.getInt("kick"), (size - 1) / 2);
    // Segments of 2 or more leave a small route too few kicks to choose from.
    sweep.shortestKick = sweep.longestKick > 3 ? 2 : 1;
}

std::vector<Tour> firstRoutesOfRestarts(const SearchSetup& setup) {
    const ParameterValues& parameters = setup.parameters;
    const auto hundredths = static_cast<int>(std::lround(100 * parameters.get<double>("alpha")));
    std::vector<Tour> tours(parameters.getInt("restarts"), setup.start);
    if (!setup.start.empty()) return tours;
    parallelFor(usableCores(), parameters.getInt("restarts"), [&](int restart) {
        RandomStream random(setup.seed, restart, RandomStream::kSetUp);
        const double alpha = random.between(0, hundredths) / 100.0;
        tours[restart] =
            parameters.get<std::string>("start") == "random"
                ? randomTour(setup.problem.get<RoutingProblem>().size(), random)
                : greedyRandomTour(setup.problem.get<RoutingProblem>(), alpha, random, setup.cancel);
    });
    return tours;
}

}  // namespace heuriscope
