#include "engine/algorithms/sa/sa.hpp"

#include <algorithm>
#include <cmath>

#include "engine/algorithms/sa/metropolis.hpp"
#include "engine/population/population_sample.hpp"
#include "engine/routing/trajectory/trajectory_search.hpp"

namespace heuriscope {
namespace {

constexpr std::int64_t kMostChains = 16384;

std::vector<Parameter> saParameters() {
    std::vector<Parameter> own{
        live(realParameter(
                 "temperature", "Temperature T₀",
                 "The first temperature, as a multiple of a typical loss: on routes the mean cost of "
                 "an edge, and on a function the median change from redrawing one variable. "
                 "Changed in a run, it scales the present temperature.",
                 1e-9, 1e6, 1),
             SliderRange{0.01, 100, true}),
        live(
            realParameter("cooling", "Cooling factor α",
                          "T ← α·T after each temperature. At 1 the temperature holds. Auto is 0.95, or fits "
                          "one anneal to a limit on iterations or evaluations.",
                          1e-9, 1),
            SliderRange{0.8, 1}),
        wholeParameter("steps", "Steps per temperature",
                       "The proposals that each chain makes at each temperature. Auto is 20·n for n cities, "
                       "n·(n − 1) with all neighbours, and 10 for each variable.",
                       1, Metropolis::kMostSteps),
        wholeParameter("chains", "Chains", "How many chains anneal side by side. Auto suits the device.", 1,
                       kMostChains),
        realParameter("final", "Final T / T₀",
                      "An anneal ends at this share of its first temperature. Auto is 0.02 on routes and "
                      "1e-8 on functions.",
                      1e-30, 0.5),
        choiceParameter("reheat", "Reheat",
                        "After an anneal, start another that cools half as fast, or end the run.",
                        {"on", "off"}, "on"),
        live(realParameter(
                 "step-size", "Step size",
                 "On a function, the median step at a temperature of 1, as a share of the variable's "
                 "range. It shrinks as √T.",
                 0, 1000, 0.5),
             SliderRange{0.01, 10, true}),
    };
    constexpr int kMainParameters = 4;
    for (Parameter& parameter : std::span(own).subspan(kMainParameters)) parameter.secondary = true;
    return trajectoryParameters(std::move(own));
}

std::int64_t automaticChains(const SearchSetup& setup, std::span<const DeviceInfo> devices) {
    // A thread block runs a chain on routes, and a few threads one on a function.
    if (kRoutes.contains(setup.problem)) return automaticTrajectories(setup, devices, 8);
    // Evaluations are best spent on one long chain. Otherwise there are enough to show their spread.
    constexpr std::int64_t kChainsToWatch = 16;
    return std::max(automaticTrajectories(setup, devices, 32),
                    setup.evaluations && !setup.iterations ? 1 : kChainsToWatch);
}

/// The proposals of one chain, if a limit on work alone ends the run. Iterations go first, since the tuner
/// adds a limit on evaluations to them, and must still race the same defaults.
std::optional<double> plannedSteps(const SearchSetup& setup, double chains, double stepsPerIteration) {
    if (setup.seconds || (!setup.iterations && !setup.evaluations)) return std::nullopt;
    return setup.iterations ? static_cast<double>(*setup.iterations) * stepsPerIteration
                            : static_cast<double>(*setup.evaluations) / chains;
}

std::int64_t automaticSteps(const SearchSetup& setup, double chains) {
    constexpr double kFewestTemperatures = 50;
    constexpr double kFewestOnRoutes = 1000;
    const bool isRoute = kRoutes.contains(setup.problem);
    const double size = setup.problem->dimension();
    const double onRoutes = (size + 1) * (setup.parameters.text("neighbours") == "near" ? 20 : size);
    const double usual =
        isRoute ? std::clamp<double>(onRoutes, kFewestOnRoutes, Metropolis::kMostSteps) : 10 * size;
    const double planned =
        plannedSteps(setup, chains, isRoute ? usual * kFewestTemperatures : 1).value_or(HUGE_VAL);
    return static_cast<std::int64_t>(std::clamp(planned / kFewestTemperatures, 1.0, usual));
}

ParameterValues settleAnnealing(const SearchSetup& setup, std::span<const DeviceInfo> devices) {
    const bool isRoute = kRoutes.contains(setup.problem);
    ParameterValues values = setup.parameters;
    const auto chains =
        static_cast<double>(values.settle("chains", std::min(automaticChains(setup, devices), kMostChains)));
    const auto steps = static_cast<double>(values.settle("steps", automaticSteps(setup, chains)));
    const double last = values.settle("final", isRoute ? 0.02 : 1e-8);
    double cooling = 0.95;
    if (const auto planned = plannedSteps(setup, chains, isRoute ? steps : 1)) {
        // Rounding down reaches the final temperature in time, and hides the last bits of a library's pow.
        constexpr double kDecimals = 1e9;
        const double falls = std::max(std::floor(*planned / steps) - 1, 1.0);
        cooling = std::max(std::ceil(std::pow(last, 1 / falls) * kDecimals) - 1, 1.0) / kDecimals;
    }
    values.settle("cooling", cooling);
    return values;
}

std::unique_ptr<Search> makeAnnealing(const SearchSetup& given, Device& device) {
    SearchSetup setup = given;
    setup.parameters = settleAnnealing(given, {&device.info(), 1});
    return kRoutes.contains(setup.problem) ? makeRouteAnnealing(setup, device)
                                           : makeFunctionAnnealing(setup, device);
}

}  // namespace

Algorithm saAlgorithm() {
    return {
        .name = "sa",
        .title = "Simulated annealing",
        .family = Family::localSearch,
        .summary =
            "Draw a neighbour, and accept a loss Δ with probability exp(−Δ / T). After some steps, cool by "
            "T ← α·T.",
        .iteration = "one temperature on routes, and one step of every chain on a function",
        .offspring = "Chain",
        .evaluation = "Proposals",
        .isPublished = false,
        .parameters = saParameters(),
        .probes = {&probeType<Traces>(), &probeType<PopulationSample>()},
        .create = makeAnnealing,
        .gpuThreads =
            [](const ParameterValues& given, const Problem& problem) {
                return (kRoutes.contains(problem) ? Metropolis::kThreads : 32.0) * given.getInt("chains");
            },
        .division = {.parameter = "chains",
                     .unit = "chains",
                     .fewest = 1,
                     .usualSync = [](const Problem& problem) -> std::int64_t {
                         return kRoutes.contains(problem) ? 100 : 1000;
                     },
                     .settle = settleAnnealing},
    };
}

}  // namespace heuriscope
