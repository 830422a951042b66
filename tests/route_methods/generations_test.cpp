// What aco and permutation-ga share.
#include "tests/support/generations.hpp"

#include "engine/probes/marked_edges.hpp"
#include "engine/probes/offspring.hpp"
#include "engine/probes/traces.hpp"
#include "engine/routing/contraction.hpp"
#include "engine/run/devices/deployment.hpp"
#include "engine/run/run.hpp"
#include "tests/support/effort.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class GenerationsTest : public QObject {
    Q_OBJECT

    static void addAlgorithms() {
        QTest::addColumn<QString>("algorithm");
        for (const char* name : {"aco", "permutation-ga"}) QTest::newRow(name) << name;
    }

    static RunSpec specOfRow(int iterations, int tours = 12) {
        QFETCH(const QString, algorithm);
        RunSpec spec = specFor(algorithm.toStdString(), "cpu:1", {{}, iterations, {}, {}});
        spec.parameters.set(findAlgorithm(spec.algorithm).division.parameter, std::int64_t{tours});
        return spec;
    }

    static std::unique_ptr<Search> searchOfRow(const Problem& problem, Device& device, int tours = 12) {
        const RunSpec spec = specOfRow(0, tours);
        return makeSearch(findAlgorithm(spec.algorithm), setupFor(spec, problem, {}), device);
    }

    static Slice step(Search& search) {
        Slice slice;
        while (slice.iterations.empty()) slice = search.advance(1);
        return slice;
    }

    RoutingProblem tsp_ = randomProblem(Kind::wholePlane, 30, Objective::tsp);
    CpuDevice cpu_{selectDevice("cpu:1")};

private Q_SLOTS:
    void theDistanceCountsEdgesThatDiffer() {
        const std::vector<Tour> tours{{0, 1, 2, 3, 4, 5}, {0, 5, 4, 3, 2, 1}, {0, 5, 2, 3, 4, 1}};
        for (const auto& [objective, lacked] :
             {std::pair{Objective::tsp, 0 + 2}, {Objective::mlpTour, 6 + 4}}) {
            const RoutingProblem problem = randomProblem(Kind::wholePlane, 6, objective);
            TourStore store(cpu_, hostCostModel(problem));
            store.assign(tours, {0, 0, 0});
            QCOMPARE(store.meanDistance(), lacked / 12.0);
        }
    }

    void aTeamCountsTheStopsAtEachAddress() {
        const RoutingProblem stops = withRepeatedAddresses(Objective::mlpTour);
        const Contraction addresses = Contraction::ofEqualPoints(stops).value();
        RandomStream random(1, 0, 0);
        const Tour tour = randomTour(addresses.problem().size(), random);
        std::vector<Cost> costs(6);
        ThreadTeam::run(6, [&](const ThreadTeam& team) {
            costs[team.rank()] = tourCost(team, hostCostModel(addresses.problem()), tour.data());
        });
        QCOMPARE(costs, std::vector(6, walkedCost(stops, addresses.expand(tour))));
    }

    void repeatedAddressesShowAsStops_data() { addAlgorithms(); }
    void repeatedAddressesShowAsStops() {
        const RoutingProblem problem = withRepeatedAddresses(Objective::mlpPath);
        Run run(specOfRow(20), problem);
        while (!run.ended()) run.advance();
        run.observeRecorded();
        const Snapshot result = run.snapshot();
        QVERIFY(isTour(result.best.tour, 40) && isTour(result.current, 40));
        QCOMPARE(std::llround(result.curve.points().back().best), walkedCost(problem, result.best.tour));
        if (const auto offspring = result.probes.find<Offspring>()) {
            QVERIFY(isTour(offspring->child, 40) && offspring->origins.size() == 40);
        } else {
            double drawn = 0;
            for (const auto& edge : result.probes.find<MarkedEdges>()->layers.back().edges)
                drawn += problem.distance()(edge.one, edge.other);
            QCOMPARE(drawn, problem.arrivalTimes(result.best.tour)[39]);
        }
    }

    void missingRoadsAreAvoided_data() { addAlgorithms(); }
    void missingRoadsAreAvoided() {
        Instance instance = randomProblem(Kind::asymmetricMatrix, 12, Objective::tsp).instance();
        for (int pair = 1; pair < 12 * 12; pair += 5) {
            if (pair % 13 != 0) instance.weights[pair] = kNoRoad;
        }
        const RoutingProblem problem(std::make_shared<Instance>(instance), Objective::tsp);
        QVERIFY(solve(specOfRow(60, 50), problem).bestCost.real <= 12 * 40);
    }

    void aGivenTourIsTheFirstBest_data() { addAlgorithms(); }
    void aGivenTourIsTheFirstBest() {
        RunSpec spec = specOfRow(0);
        spec.start = solve(specFor("gvns", "cpu:1", {{}, 50, {}, {}}), tsp_).best.tour;
        QCOMPARE(solve(spec, tsp_).best.tour, spec.start);
    }

    void aTargetEndsTheRunAtItsIteration_data() { addAlgorithms(); }
    void aTargetEndsTheRunAtItsIteration() {
        RunSpec spec = specOfRow(200);
        const Snapshot whole = solve(spec, tsp_);
        spec.stop.target = whole.bestCost.real;
        const Snapshot stopped = solve(spec, tsp_);
        QCOMPARE(stopped.stopReason, StopReason::target);
        QCOMPARE(stopped.iterations,
                 std::ranges::find(whole.curve.points(), whole.bestCost.real, &CurvePoint::best)->iteration);
        QCOMPARE(stopped.evaluations, 12 * stopped.iterations);
    }

    void aMigrantJoinsTheSearch_data() { addAlgorithms(); }
    void aMigrantJoinsTheSearch() {
        const Tour good = solve(specFor("gvns", "cpu:1", {}), tsp_).best.tour;
        const auto alone = searchOfRow(tsp_, cpu_);
        const auto helped = searchOfRow(tsp_, cpu_);
        helped->capability<Migratable>()->acceptMigrant({walkedCost(tsp_, good), good, {}});
        QCOMPARE(helped->best().best.tour, good);
        double gain = 0;
        for (int iteration = 0; iteration < 60; ++iteration)
            gain += step(*alone).iterations.back().mean - step(*helped).iterations.back().mean;
        QVERIFY(gain > 0);
    }

    void twoDevicesShareTheTours_data() { addAlgorithms(); }
    void twoDevicesShareTheTours() {
        RunSpec spec = specOfRow(30);
        spec.devices = "cpu:1,cpu:1";
        spec.sync = 7;
        const Snapshot result = solve(spec, tsp_);
        QCOMPARE(result.evaluations, 12 * 30);
        QCOMPARE(outcome(solve(spec, tsp_, 1)), outcome(result));
    }

    void anIterationInPartsChangesNothing_data() { addAlgorithms(); }
    void anIterationInPartsChangesNothing() {
        // One thread takes several parts for this; sixteen take one.
        RunSpec spec = specOfRow(2, kSanitized ? 600 : 1500);
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 300, Objective::mlpTour);
        const QString inParts = outcome(solve(spec, problem));
        spec.devices = "cpu:16";
        QCOMPARE(outcome(solve(spec, problem)), inParts);
    }

    void aCheckpointKeepsTheTracesAndRefusesDamage_data() { addAlgorithms(); }
    void aCheckpointKeepsTheTracesAndRefusesDamage() {
        const auto original = searchOfRow(tsp_, cpu_, 3);
        for (int iteration = 0; iteration < 300; ++iteration) step(*original);
        StateArchive checkpoint;
        original->save(checkpoint);
        const auto copy = searchOfRow(tsp_, cpu_, 3);
        copy->restore(checkpoint, 300);
        for (int iteration = 0; iteration < 9; ++iteration)
            QCOMPARE(step(*copy).current, step(*original).current);
        Probes probes;
        probes.put(original->capability<Observable>()->observe(probeType<Traces>()).value());
        const Traces expected = *probes.find<Traces>();
        probes.put(copy->capability<Observable>()->observe(probeType<Traces>()).value());
        QVERIFY(*probes.find<Traces>() == expected && expected.iterations.back() >= 308);

        for (const auto& [name, bytes] : checkpoint.parts) {
            if (name.starts_with("trace")) continue;
            StateArchive damaged = checkpoint;
            std::fill(damaged.parts[name].end() - 4, damaged.parts[name].end(), 0xFF);
            VERIFY_CONTAINS(refusal([&] { copy->restore(damaged, 300); }), "damaged");
        }
    }

    void tooManyCitiesAreRefused_data() { addAlgorithms(); }
    void tooManyCitiesAreRefused() {
        VERIFY_CONTAINS(
            refusal([] { solve(specOfRow(1), randomProblem(Kind::realPlane, 5001, Objective::tsp)); }),
            "takes at most 5000 cities, not 5001; for more choose annealed-ils");
    }
};

SUITE(GenerationsTest)
#include "generations_test.moc"
