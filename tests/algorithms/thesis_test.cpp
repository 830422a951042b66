// The parts of gvns beside its resident kernel: vector sweeps, the placements and DVND.
#include "engine/device/cpu_device.hpp"
#include "engine/device/solo_team.hpp"
#include "engine/routing/construction.hpp"
#include "engine/routing/moves/host_route.hpp"
#include "engine/routing/sweeps/vector_sweep.hpp"
#include "tests/support/problems.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class ThesisTest : public QObject {
    Q_OBJECT

    static RunSpec dvnd(const std::string& devices, const StopRules& stop = {}) {
        return with(specFor("gvns", devices, stop), {{"search", "dvnd"}});
    }

    /// The rows in which the vector sweep's move is not the one that evaluating every move exactly gives.
    static int wrongRows(const RoutingProblem& problem, MetricKind metric, const Tour& tour) {
        CpuDevice cpu(wholeCpu());
        const CostModel model = uploadCostModel(problem, metric, cpu);
        const HostRoute route(problem, tour);
        std::vector<std::byte> bytes = route.bytes();
        const int rows = problem.size() - 1;
        int wrong = 0;
        for (const auto& named : kNeighbourhoodNames) {
            std::vector<Candidate> found(rows);
            sweepWithVectors(model, bytes.data(), named.value, {rows / 3, rows}, Wanted::bestOfEachRow,
                             found.data());
            sweepWithVectors(model, bytes.data(), named.value, {0, rows / 3}, Wanted::bestOfEachRow,
                             found.data());
            route.visit([&](const auto& exact) {
                for (int row = 0; row < rows; ++row) {
                    const Candidate expected = sweepRow(SoloTeam{}, exact, named.value, row + 1);
                    wrong += expected < found[row] || found[row] < expected ? 1 : 0;
                }
            });
        }
        return wrong;
    }

private Q_SLOTS:
    void vectorSweepsFindTheExactBestMoves_data() { addProblemRows(); }
    void vectorSweepsFindTheExactBestMoves() {
        for (const int size : {4, 5, 9, 17, 150}) {
            const RoutingProblem problem = problemOfRow(size, size);
            RandomStream random(size, 0, 0);
            // In a good route gains are small beside the costs, which is where rounding could hide one.
            const Tour good =
                solve(with(specFor("annealed-ils", "cpu:1", {{}, 30, {}, {}}), {{"searches", "1"}}), problem)
                    .best.tour;
            for (const MetricKind metric : {MetricKind::grid, MetricKind::table, MetricKind::rule}) {
                if (!canUse(metric, problem)) continue;
                QCOMPARE(wrongRows(problem, metric, randomTour(size, random)), 0);
                QCOMPARE(wrongRows(problem, metric, good), 0);
            }
        }
    }

    void aGainOfOneIsFoundAmongHugeCosts() {
        auto instance = std::make_shared<Instance>();
        instance->size = 30;
        instance->norm = Norm::matrix;
        instance->weights.assign(900, 1e12);
        for (std::size_t city = 0; city < 30; ++city) instance->weights[31 * city] = 0;
        instance->weights[30 * 7 + 19] = instance->weights[30 * 19 + 7] = 1e12 - 1;
        const RunSpec spec =
            with(specFor("gvns", "cpu:1", {}), {{"start", "random"}, {"restarts", "1"}, {"rounds", "0"}});
        QCOMPARE(solve(spec, RoutingProblem(instance, Objective::tsp)).bestCost.whole,
                 30'000'000'000'000 - 1);
    }

    void everyPlacementMakesTheResidentMoves_data() { addProblemRows(); }
    void everyPlacementMakesTheResidentMoves() {
        for (const auto& [size, selection] : {std::pair{4, "best"}, {37, "best"}, {37, "multi"}}) {
            const RoutingProblem problem = problemOfRow(size);
            const RunSpec resident = with(specFor("gvns", "cpu:1", {}),
                                          {{"restarts", "2"}, {"rounds", "2"}, {"select", selection}});
            const QString expected = outcome(solve(resident, problem));
            for (const char* placement : {"CFV", "CFAV", "CF/GV", "CFA/GV", "CFV/GA", "CF/GAV"}) {
                const RunSpec placed = with(resident, {{"placement", placement}});
                if (canUse(MetricKind::table, problem)) {
                    QCOMPARE(outcome(solve(placed, problem)), expected);
                } else {
                    VERIFY_CONTAINS(refusal([&] { solve(placed, problem); }), "distances below 2^31");
                }
            }
        }
    }

    void aPlacementPutsEachJobOnItsSide() {
        // Enough cities for a sweep without the table to take several slices.
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 200, Objective::mlpTour);
        const RunSpec resident = with(specFor("gvns", "cpu:2", {{}, 2, {}, {}}), {{"restarts", "3"}});
        const QString expected = outcome(solve(resident, problem));
        const auto jobsOf = [](const DeviceUsage& usage) {
            QString letters;
            if (usage.secondsByName.contains("update table")) letters += "A";
            if (usage.secondsByName.contains("evaluate")) letters += "V";
            return letters;
        };
        for (const QString placement : {"CFV", "CFAV", "CF/GV", "CFA/GV", "CFV/GA", "CF/GAV"}) {
            const Snapshot result = solve(with(resident, {{"placement", placement.toStdString()}}), problem);
            QCOMPARE(outcome(result), expected);
            const QString onDevice = jobsOf(result.devices.at(0));
            QCOMPARE("CF" + jobsOf(result.devices.at(1)) + (onDevice.isEmpty() ? "" : "/G" + onDevice),
                     placement);
        }
    }

    void dvndEndsInALocalOptimumOfAllFive_data() { addProblemRows(); }
    void dvndEndsInALocalOptimumOfAllFive() {
        const RoutingProblem problem = problemOfRow(35);
        for (const auto& [devices, selection] :
             {std::pair{"cpu:1", "best"}, {"cpu:5", "best"}, {"cpu:1,cpu:2", "multi"}}) {
            const Snapshot result = solve(
                with(dvnd(devices), {{"restarts", "2"}, {"rounds", "1"}, {"select", selection}}), problem);
            QCOMPARE(result.stopReason, StopReason::finished);
            QVERIFY(isTour(result.best.tour, 35) && isLocalOptimum(problem, result.best.tour));
            QCOMPARE(std::llround(result.curve.points().back().best * problem.scale()),
                     walkedCost(problem, result.best.tour));
        }
    }

    void dvndMatchesBruteForce_data() { addProblemRows(); }
    void dvndMatchesBruteForce() {
        for (const int size : {4, 8}) {
            const RoutingProblem problem = problemOfRow(size, size);
            QCOMPARE(walkedCost(problem, solve(dvnd("cpu:1"), problem).best.tour), bruteForce(problem));
        }
    }

    void dvndSpreadsOverStreamsAndDevices() {
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 400, Objective::mlpTour);
        const Snapshot result = solve(dvnd("cpu:2,cpu:8", {{}, 40, {}, {}}), problem, 7);
        QCOMPARE(result.iterations, 40);
        QCOMPARE(result.spec.devices, "cpu:2,cpu:8");
        QCOMPARE(result.devices.at(0).streams, 2);
        QCOMPARE(result.devices.at(1).streams, 3);
        for (const auto& named : kNeighbourhoodNames)
            QVERIFY(result.devices[0].secondsByName.contains(named.name) ||
                    result.devices[1].secondsByName.contains(named.name));
    }

    void dvndStopsAtATarget() {
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 60, Objective::tsp);
        const double target = 1.2 * solve(dvnd("cpu:1", {{}, 100, {}, {}}), problem).bestCost.real;
        const Snapshot result = solve(dvnd("cpu:2", {{}, {}, target, {}}), problem);
        QCOMPARE(result.stopReason, StopReason::target);
        QVERIFY(result.bestCost.real <= target && result.bestCost.real > target / 1.2);
    }

    void whatDoesNotGoTogetherIsRefused() {
        const auto message = [](const RunSpec& spec) {
            return refusal([&] { solve(spec, randomProblem(Kind::wholePlane, 9, Objective::tsp)); });
        };
        VERIFY_CONTAINS(message(with(dvnd("cpu"), {{"placement", "CFV"}})), "leave placement at resident");
        VERIFY_CONTAINS(message(with(dvnd("cpu"), {{"select", "first"}})),
                        "takes select=best or select=multi, not first");
        VERIFY_CONTAINS(message(dvnd("cpu,")), "unknown device ''");
    }
};

SUITE(ThesisTest)
#include "thesis_test.moc"
