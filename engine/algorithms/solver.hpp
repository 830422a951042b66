#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/algorithms/insight.hpp"
#include "engine/algorithms/iteration_stats.hpp"
#include "engine/algorithms/parameter.hpp"
#include "engine/algorithms/portrait.hpp"
#include "engine/device/device.hpp"
#include "engine/problem/problem.hpp"
#include "engine/support/parcel.hpp"

namespace heuriscope {

/// What one call of Solver::advance did, and where that leaves the search.
struct Slice {
    std::vector<IterationStats> iterations;
    Cost bestCost = 0;
    Tour best;
    Tour current;                ///< The route that one of the searches is working on.
    bool finished = false;       ///< The algorithm has nothing left to do, or has reached the target.
    std::vector<double> x = {};  ///< A function's best point.
    std::vector<PopulationStats> population = {};  ///< One for each iteration, if there is a population.
    std::vector<double> genes = {};                ///< Of a population's best individual.

    /// Becomes the two together.
    void append(Slice later) {
        later.iterations.insert(later.iterations.begin(), iterations.begin(), iterations.end());
        later.population.insert(later.population.begin(), population.begin(), population.end());
        *this = std::move(later);
    }
};

/// The best solution of another device's solver, as its Slice gave it.
struct Migrant {
    Cost cost = 0;
    Tour tour;
    std::vector<double> genes;
};

struct SolverSetup {
    Problem problem;
    ParameterValues parameters;  ///< One for each that the algorithm declares.
    std::uint64_t seed = 0;
    // Limits only size a schedule; the caller enforces them.
    std::optional<double> seconds;
    std::optional<std::int64_t> iterations;
    /// True when work done, not a clock or a person, ends the run, so `auto` must not depend on the device.
    bool repeatable = false;
    std::optional<Cost> target;  ///< The solver stops at the very iteration that reaches it.
    /// Once this is requested, long work throws Cancelled. Set-up that has a solution by then may return
    /// instead, and its solver is good only for `advance(0)`.
    std::stop_token cancel;
    Tour start = {};  ///< If not empty, every search's first route, or one member of each island.
    /// Hears what share of the set-up is done, from any thread.
    std::function<void(double)> progress = [](double) {};

    /// For algorithms that take only routes.
    [[nodiscard]] const RoutingProblem& routing() const { return *problem.routing(); }
};

/// How a run is cut into slices, and which device runs them, never changes its result.
class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    /// Does up to `iterations`; with 0, reports the state as it is. An iteration that is too long for
    /// one slice is done in parts, so a slice may come back with none.
    virtual Slice advance(int iterations) = 0;

    /// The first parameters, with every `auto` replaced by its choice. Given back, they repeat the run.
    [[nodiscard]] virtual const ParameterValues& parameters() const = 0;

    /// Only then may the next four be called.
    [[nodiscard]] virtual bool isBetweenIterations() const { return true; }

    /// Takes the live ones among complete, settled parameters. Of several calls before an iteration only the
    /// last counts. Throws InputError, and then changes nothing.
    virtual void retune(const ParameterValues& /*parameters*/) {}

    /// Takes it in place of a poor solution of its own.
    virtual void welcome(const Migrant& /*migrant*/) {}

    /// All that later iterations depend on, apart from the set-up and the parameters. Any device can restore
    /// it.
    virtual void save(Parcel& /*checkpoint*/) {}
    /// Throws Damaged.
    virtual void restore(const Parcel& /*checkpoint*/, std::int64_t /*iterations*/) {}
    /// Roughly, before compression.
    [[nodiscard]] virtual std::size_t checkpointBytes() const { return 0; }

    /// Copies a sample of the population from the device. Null where there is none.
    virtual std::shared_ptr<const Portrait> portrait() { return nullptr; }

    /// What one search does next, and what its moves have come to. Null where that cannot be shown.
    virtual std::shared_ptr<const MoveReport> reportMoves() { return nullptr; }

    /// Starts or stops noting every search's cost.
    virtual void followSwarm(bool /*follow*/) {}
    [[nodiscard]] virtual Swarm swarm() const { return {}; }
};

}  // namespace heuriscope
