// Seeded problems, and answers worked out without the engine's shortcuts.
#pragma once

#include <QTest>
#include <functional>

#include "engine/algorithms/registry.hpp"
#include "engine/population/population_sample.hpp"
#include "engine/routing/probes/move_report.hpp"
#include "engine/routing/probes/search_cost_history.hpp"
#include "engine/run/state/snapshot.hpp"
#include "engine/storage/runs/problem_loader.hpp"
#include "tests/support/suite.hpp"

namespace heuriscope::test {

/// Between them these reach every metric, and every shape of costs.
enum class Kind {
    wholePlane,
    realPlane,
    geographic,
    symmetricMatrix,
    asymmetricMatrix,
    hugeAsymmetricMatrix,
    hugePlane
};

inline constexpr std::array kKinds{Kind::wholePlane,      Kind::realPlane,        Kind::geographic,
                                   Kind::symmetricMatrix, Kind::asymmetricMatrix, Kind::hugeAsymmetricMatrix,
                                   Kind::hugePlane};

/// Those that searches take as they are. open_routes.hpp has the others.
inline constexpr NameTable<Objective, 3> kPlainObjectives{
    {{"tsp", Objective::tsp}, {"mlp-tour", Objective::mlpTour}, {"mlp-path", Objective::mlpPath}}};

RoutingProblem randomProblem(Kind kind, int size, Objective objective, unsigned seed = 1);

/// Adds a data row for each kind and objective, or under a sanitizer for each kind with one objective.
/// `problemOfRow` makes the present row's problem.
void addProblemRows();
RoutingProblem problemOfRow(int size, unsigned seed = 1);

/// The objective from its definition: walk the route and add up the clock.
Cost walkedCost(const RoutingProblem& problem, const Tour& tour);
Cost bruteForce(const RoutingProblem& problem);
bool isTour(const Tour& tour, int size);

/// Whether no swap, 2-opt or or-opt of up to three cities gains, by trying each on a copy.
bool isLocalOptimum(const RoutingProblem& problem, const Tour& tour);

/// Those that take the problem and work on whole routes, rather than on a population of keys.
std::vector<Algorithm> routeSearches(const Problem& problem);

RunSpec specFor(const std::string& algorithm, const std::string& devices, const StopRules& stop);
/// With parameters as `--set` gives them.
RunSpec with(RunSpec spec, const std::map<std::string, std::string>& settings);
/// Runs to the end, at most `sliceIterations` at a time.
Snapshot solve(const RunSpec& spec, const Problem& problem, int sliceIterations = 1'000'000);
/// All of a result that must not depend on the device or the slicing.
QString outcome(const Snapshot& result);

/// The message of the InputError that `action` throws; empty if it throws none.
QString refusal(const std::function<void()>& action);

}  // namespace heuriscope::test

#define VERIFY_CONTAINS(text, part)                                  \
    do {                                                             \
        const QString& whole = (text);                               \
        QVERIFY2(whole.contains(part), qPrintable("got: " + whole)); \
    } while (false)
