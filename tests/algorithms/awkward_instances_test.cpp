// Missing roads, far outliers, and many stops at few addresses.
#include <random>

#include "engine/device/device_info.hpp"
#include "engine/routing/contraction.hpp"
#include "engine/run/run.hpp"
#include "tests/support/problems.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class AwkwardInstancesTest : public QObject {
    Q_OBJECT

    static RoutingProblem unrounded(Instance instance, Objective objective) {
        instance.size = static_cast<int>(instance.weights.empty() ? instance.points.size() : instance.size);
        return {std::make_shared<Instance>(std::move(instance)), objective, Rounding::none};
    }

    static Snapshot searched(const RoutingProblem& problem, int iterations, const char* devices = "cpu:1") {
        return solve(with(specFor("annealed-ils", devices, {{}, iterations, {}, {}}), {{"searches", "4"}}),
                     problem);
    }

    /// The least cost over all orders of the addresses, with each one's stops served together.
    static double leastCost(const RoutingProblem& problem, const std::vector<std::vector<City>>& addresses) {
        std::vector<int> order(addresses.size());
        std::iota(order.begin(), order.end(), 0);
        double least = kNoRoad;
        do {
            Tour tour;
            for (const int address : order)
                tour.insert(tour.end(), addresses[address].begin(), addresses[address].end());
            least = std::min(least, problem.evaluate(tour).real);
        } while (std::next_permutation(order.begin() + 1, order.end()));
        return least;
    }

    /// Each address gets from 1 to `most` stops, up to `scatter` from it, in a shuffled order.
    static std::pair<Instance, std::vector<std::vector<City>>> stopsAt(int count, int most, double scatter,
                                                                       unsigned seed) {
        const std::vector<Point> places =
            randomProblem(Kind::realPlane, count, Objective::tsp, seed).instance().points;
        std::mt19937 random(seed);
        std::vector<int> addressOf;
        for (int address = 0; address < count; ++address)
            addressOf.insert(addressOf.end(), 1 + random() % most, address);
        std::shuffle(addressOf.begin() + 1, addressOf.end(), random);
        std::uniform_real_distribution<double> offset(-1, 1);
        Instance instance;
        std::vector<std::vector<City>> addresses(count);
        for (const int address : addressOf) {
            addresses[address].push_back(static_cast<City>(instance.points.size()));
            instance.points.push_back(
                {places[address].x + scatter * offset(random), places[address].y + scatter * offset(random)});
        }
        return {instance, addresses};
    }

    static RoutingProblem withMissingRoads(Kind kind, int size, double none, Objective objective,
                                           unsigned seed) {
        Instance instance = randomProblem(kind, size, objective, seed).instance();
        for (double& weight : instance.weights) weight /= 7;
        for (int city = 0; city + 2 < size; city += 2)
            instance.weights[city * size + city + 2] = instance.weights[(city + 2) * size + city] = none;
        return unrounded(instance, objective);
    }

private Q_SLOTS:
    void aMissingRoadCostsNoPrecision() {
        const std::vector<std::vector<City>> each{{0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}};
        for (unsigned seed = 0; const double none : {9999999999.0, 1e30, 1.7e308, kNoRoad}) {
            for (const auto& [name, objective] : kPlainObjectives) {
                ++seed;
                const RoutingProblem problem = withMissingRoads(
                    seed % 2 == 0 ? Kind::symmetricMatrix : Kind::asymmetricMatrix, 8, none, objective, seed);
                QCOMPARE(searched(problem, 300).bestCost.real, leastCost(problem, each));
                QVERIFY(problem.scale() * longestRoad(problem.instance()) >= 0x1p29);
            }
        }
    }

    void aFarCityCostsNoPrecision() {
        Instance instance = stopsAt(7, 1, 0, 3).first;
        instance.points.push_back({1e12, 0});
        const RoutingProblem problem = unrounded(instance, Objective::tsp);
        QVERIFY(searched(problem, 300).bestCost.real -
                    leastCost(problem, {{0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}}) <
                0.01);
    }

    void everyStopAtAnAddressCounts() {
        for (unsigned seed = 1; seed <= 4; ++seed) {
            const auto [instance, addresses] = stopsAt(seed == 1 ? 2 : 8, 40, 0, seed);
            for (const auto& [name, objective] : kPlainObjectives) {
                const RoutingProblem problem = unrounded(instance, objective);
                const Snapshot result = searched(problem, 300);
                QVERIFY(isTour(result.best.tour, problem.size()));
                QCOMPARE(result.bestCost.real, leastCost(problem, addresses));
                // What the search added up, move by move.
                QVERIFY(std::abs(result.curve.points().back().best / result.bestCost.real - 1) < 1e-6);
            }
        }
    }

    void mergingCountsThemToo() {
        const RoutingProblem problem = unrounded(stopsAt(60, 9, 0, 5).first, Objective::mlpPath);
        const Snapshot result = solve(with(specFor("annealed-ils", "cpu:1", {{}, 60, {}, {}}),
                                           {{"searches", "4"}, {"recombine", "merge"}, {"period", "5"}}),
                                      problem);
        QVERIFY(std::abs(result.curve.points().back().best / result.bestCost.real - 1) < 1e-6);
        QVERIFY(result.curve.points().back().lowest <= result.curve.points().back().best * (1 + 1e-9));
    }

    void trialsCountThemToo() {
        const RunSpec spec = with(specFor("annealed-ils", "cpu:1", {{}, 10, {}, {}}),
                                  {{"trials", "8"}, {"searches", "1"}, {"start", "greedy"}});
        for (const RoutingProblem& problem :
             {unrounded(stopsAt(60, 9, 0, 5).first, Objective::mlpPath),
              withMissingRoads(Kind::symmetricMatrix, 60, kNoRoad, Objective::mlpTour, 9)}) {
            const Snapshot result = solve(spec, problem);
            QVERIFY(std::abs(result.curve.points().back().best / result.bestCost.real - 1) < 1e-6);
        }
    }

    void stopsNearAnAddressEndNearItsBestRoute() {
        for (const Objective objective : {Objective::tsp, Objective::mlpPath}) {
            const double exact =
                searched(unrounded(stopsAt(25, 40, 0, 6).first, objective), 1000).bestCost.real;
            QVERIFY(searched(unrounded(stopsAt(25, 40, 1e-5, 6).first, objective), 20).bestCost.real <
                    1.01 * exact);
        }
    }

    void tourSearchesFindTheOrderOfTightClusters() {
        const double exact =
            searched(unrounded(stopsAt(40, 60, 0, 6).first, Objective::tsp), 1000).bestCost.real;
        const RoutingProblem problem = unrounded(stopsAt(40, 60, 1e-5, 6).first, Objective::tsp);
        for (const char* algorithm : {"eax", "lk"})
            QVERIFY(solve(specFor(algorithm, "cpu:1", {{}, 0, {}, {}}), problem).bestCost.real <
                    1.01 * exact);
    }

    void aTraceOnAddressesPlaysOutOnTheStops() {
        const RoutingProblem problem = unrounded(stopsAt(20, 9, 0, 7).first, Objective::mlpTour);
        Run run(specFor("annealed-ils", "cpu:1", {{}, 5, {}, {}}), problem);
        run.observe(MoveReport::kName);
        const Trace trace = run.snapshot().probes.find<MoveReport>()->trace;
        QVERIFY(trace.steps.size() > 3);
        for (int step = 0; step <= std::ssize(trace.steps); ++step)
            QCOMPARE(walkedCost(problem, trace.routeAfter(step)), trace.costAfter(step));
    }

    void aGpuAgrees() {
        if (surveyGpus().gpus.empty()) QSKIP("There is no GPU.");
        for (const auto& [name, objective] : kPlainObjectives) {
            for (const RoutingProblem& problem :
                 {unrounded(stopsAt(700, 9, 0, 8).first, objective),
                  unrounded(stopsAt(30, 9, 1e-5, 8).first, objective),
                  withMissingRoads(Kind::symmetricMatrix, 90, kNoRoad, objective, 9)})
                QCOMPARE(outcome(searched(problem, 200, "cuda:0")), outcome(searched(problem, 200)));
        }
    }
};

SUITE(AwkwardInstancesTest)
#include "awkward_instances_test.moc"
