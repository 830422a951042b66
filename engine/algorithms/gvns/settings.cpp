#include "engine/algorithms/gvns/settings.hpp"

#include <algorithm>

#include "engine/algorithms/routing/construction.hpp"
#include "engine/algorithms/routing/move_switches.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {

Sweep sweepFor(const SolverSetup& setup, ParameterValues& parameters) {
    const int size = setup.routing().size();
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
    sweep.roundsWithoutGain = parameters.whole("rounds");
    sweep.longestKick = std::min(parameters.whole("kick"), (size - 1) / 2);
    // Segments of 2 or more leave a small route too few kicks to choose from.
    sweep.shortestKick = sweep.longestKick > 3 ? 2 : 1;
}

std::vector<Tour> firstRoutesOfRestarts(const SolverSetup& setup) {
    const ParameterValues& parameters = setup.parameters;
    const auto hundredths = static_cast<int>(std::lround(100 * parameters.get<double>("alpha")));
    std::vector<Tour> tours(parameters.whole("restarts"), setup.start);
    if (!setup.start.empty()) return tours;
    parallelFor(usableCores(), parameters.whole("restarts"), [&](int restart) {
        RandomStream random(setup.seed, restart, RandomStream::kSetUp);
        const double alpha = random.between(0, hundredths) / 100.0;
        tours[restart] = parameters.get<std::string>("start") == "random"
                             ? randomTour(setup.routing().size(), random)
                             : greedyRandomTour(setup.routing(), alpha, random, setup.cancel);
    });
    return tours;
}

}  // namespace heuriscope
