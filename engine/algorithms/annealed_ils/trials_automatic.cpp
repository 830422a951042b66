#include <algorithm>
#include <cmath>

#include "engine/algorithms/annealed_ils/search.hpp"

namespace heuriscope {
namespace {

constexpr int kFewestCitiesForTrials = 2000;
constexpr int kFewestCitiesForTimedTrials = 450;
constexpr int kMostCitiesForBeam = 40'000;
constexpr int kFewestTrials = 16;
// With more, a GPU spends most of an iteration combining.
constexpr int kMostUsefulTrials = 2048;
constexpr int kFewestSearchesToCull = 4;

/// What a device does in an iteration that keeps it busy and still fits a slice.
struct TrialPace {
    int kicks;
    double iterationsPerSecond;
};

TrialPace paceOf(const SearchSetup& setup, const DeviceInfo& device) {
    constexpr int kKicksPerUnit = 64;
    if (setup.repeatable) return {2 * kKicksPerUnit, 125};
    return {kKicksPerUnit * device.units, device.backend == Backend::cuda ? 400.0 : 125.0};
}

bool takesTrials(const RoutingProblem& problem) {
    return problem.isLatency() && problem.isSymmetric();
}

bool prefersTrials(const SearchSetup& setup, const DeviceInfo& device) {
    const auto& problem = setup.problem.get<RoutingProblem>();
    // Whoever sets either has single kicks in mind, as every run stored before there were trials has.
    if (!setup.parameters.isAutomatic("searches") || !setup.parameters.isAutomatic("recombine")) return false;
    if (!mayChooseTrials(problem)) return false;
    if (problem.size() >= kFewestCitiesForTrials) return true;
    if (setup.repeatable || !setup.seconds) return false;
    // Given more kicks a city than this, a CPU does as well with single ones.
    constexpr double kFewKicksPerCity = 50;
    const TrialPace pace = paceOf(setup, device);
    return device.backend == Backend::cuda ||
           *setup.seconds * pace.iterationsPerSecond * pace.kicks < kFewKicksPerCity * problem.size();
}

/// On a short route many offers would conflict, so the rest of the device goes to more searches.
std::int64_t automaticTrials(int size, TrialPace pace) {
    // On a very long one, writing the route out would otherwise take most of an iteration.
    const int most = std::min(std::max(pace.kicks, size / 2000), kMostUsefulTrials);
    return std::clamp<std::int64_t>(std::int64_t{size} * size / 50'000, kFewestTrials, most);
}

}  // namespace

bool mayChooseTrials(const RoutingProblem& problem) {
    return takesTrials(problem) && problem.size() >= kFewestCitiesForTimedTrials;
}

void settleTrials(const SearchSetup& setup, std::span<const DeviceInfo> devices, ParameterValues& values) {
    const auto& problem = setup.problem.get<RoutingProblem>();
    const TrialPace pace = paceOf(setup, devices.front());
    const std::int64_t trials = values.settle(
        "trials", prefersTrials(setup, devices.front()) ? automaticTrials(problem.size(), pace) : 1);
    // A route to a set end has no trials, and gains all the more from a good first route.
    if (problem.isLatency() && problem.hasAmendments() && problem.size() >= kFewestCitiesForTimedTrials &&
        problem.size() <= kMostCitiesForBeam)
        values.settle<std::string>("start", "beam");
    if (trials == 1) return;
    if (!takesTrials(problem)) throw InputError("trials above 1 are for symmetric latency; use trials=1");

    std::int64_t suited = 0;
    for (const DeviceInfo& device : devices) {
        // A large route gains more from quick iterations than from selection among a few searches.
        const std::int64_t fitting = paceOf(setup, device).kicks / trials / (trials > 256 ? 2 : 1);
        suited += fitting < kFewestSearchesToCull ? 1 : fitting;
    }
    if (setup.repeatable) suited = std::max<std::int64_t>(suited / std::ssize(devices), std::ssize(devices));
    const std::int64_t searches =
        values.settle("searches", std::min(suited, kMostSearches)) / std::ssize(devices);
    const double iterations = setup.iterations && setup.repeatable
                                  ? static_cast<double>(*setup.iterations)
                                  : plannedSeconds(setup) * pace.iterationsPerSecond;
    const double culls = searches >= 128 ? 120 : 40;
    values.settle("cull", static_cast<std::int64_t>(std::clamp(std::round(iterations / culls), 1.0, 1e9)));
    // Heat pays only with enough kicks to cool slowly.
    const double kicksPerCity = iterations * static_cast<double>(searches * trials) / problem.size();
    values.settle("temperature", std::min(std::round(3 * std::cbrt(kicksPerCity)) / 10, 1.8));
    values.settle<std::string>("recombine", "none");
    const bool looksAhead = problem.size() >= kFewestCitiesForTrials && problem.size() <= kMostCitiesForBeam;
    values.settle<std::string>("start", looksAhead ? "beam" : "greedy");
}

}  // namespace heuriscope
