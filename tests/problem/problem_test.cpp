#include <numeric>
#include <random>

#include "engine/problems/routing/catalogue.hpp"
#include "engine/problems/routing/city_finder.hpp"
#include "engine/problems/routing/map_layout.hpp"
#include "engine/routing/moves/cost_model.hpp"
#include "engine/storage/instances/instance_loader.hpp"
#include "tests/support/problems.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class ProblemTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<Instance> withPoints(std::vector<Point> points) {
        auto instance = std::make_shared<Instance>();
        instance->size = static_cast<int>(points.size());
        instance->points = std::move(points);
        return instance;
    }

private Q_SLOTS:
    void objectivesFollowTheirDefinitions() {
        const auto triangle = withPoints({{0, 0}, {3, 0}, {3, 4}});
        QCOMPARE(RoutingProblem(triangle, Objective::tsp).evaluate({0, 1, 2}).text(), "12");
        QCOMPARE(RoutingProblem(triangle, Objective::mlpPath).evaluate({0, 1, 2}).text(), "10");
        QCOMPARE(RoutingProblem(triangle, Objective::mlpTour).evaluate({0, 1, 2}).text(), "22");
        QCOMPARE(RoutingProblem(triangle, Objective::mlpPath).evaluate({0, 2, 1}).text(), "14");
    }

    void unroundedCostsKeepTheirFractions() {
        const RoutingProblem problem(withPoints({{0, 0}, {0.4, 0}, {0.4, 0.2}, {0, 0.2}}), Objective::tsp,
                                     Rounding::none);
        QCOMPARE(problem.evaluate({0, 1, 2, 3}).text(), "1.2");
    }

    void costsKeepAll64BitsOrAreRefused() {
        std::vector<Point> line(20);
        line[1].x = 1e15 + 1;
        Tour tour(20);
        std::iota(tour.begin(), tour.end(), 0);
        QCOMPARE(RoutingProblem(withPoints(line), Objective::mlpTour).evaluate(tour).text(),
                 "39000000000000039");
        line[1].x = 1e200;
        VERIFY_CONTAINS(refusal([&] { RoutingProblem(withPoints(line), Objective::tsp); }), "overflow");
    }

    void theGridMetricEqualsTheRuleEvenAtTies() {
        std::mt19937 random(5);
        for (const int side : {3, 60, 5000, 1'300'000}) {
            std::vector<Point> points(300);
            for (Point& point : points) {
                point = {static_cast<double>(random() % side) - 4e9, static_cast<double>(random() % side)};
            }
            // Whole distances, and squares one either side of them and of the halfway points.
            for (const double root : {1.0, 2.0, 30.0, 1100.0}) {
                for (const double dy : {0.0, 1.0, root, root + 1}) points.push_back({root * root - 4e9, dy});
            }
            points.push_back({-4e9, 0});
            for (const Rounding rounding : {Rounding::nearest, Rounding::floor, Rounding::ceil}) {
                const RoutingProblem problem(withPoints(points), Objective::tsp, rounding);
                QVERIFY(canUse(MetricKind::grid, problem));
                const auto device = openDevice(wholeCpu());
                const GridMetric grid = uploadCostModel(problem, MetricKind::grid, *device).grid;
                for (int pair = 0; pair < problem.size() * problem.size(); ++pair) {
                    const auto [from, to] = std::div(pair, problem.size());
                    QCOMPARE(grid(from, to), static_cast<int>(problem.distance()(from, to)));
                }
            }
        }
    }

    void theFinderAgreesWithSorting() {
        for (const Kind kind : {Kind::realPlane, Kind::geographic, Kind::asymmetricMatrix}) {
            const RoutingProblem problem = randomProblem(kind, 200, Objective::tsp);
            std::vector<City> all(200);
            std::iota(all.begin(), all.end(), 0);
            const CityFinder finder(problem, all);
            for (const City city : all) {
                std::vector<double> expected;
                std::vector<double> found;
                for (City odd = 1; odd < 200; odd += 2) {
                    if (odd != city) expected.push_back(problem.distance()(city, odd));
                }
                std::ranges::sort(expected);
                expected.resize(5);
                for (const City near : finder.nearest(city, 5, [](City other) { return other % 2 == 1; })) {
                    found.push_back(problem.distance()(city, near));
                }
                QVERIFY(found == expected);
            }
        }
    }

    void bundledOptimaMeetALowerBound() {
        const auto instances = bundledInstances();
        QCOMPARE(instances.size(), 12U);
        int proven = 0;
        for (const Instance& instance : instances) {
            const RoutingProblem problem(loadInstance(instance.name), Objective::tsp);
            const auto reference = referenceFor(problem);
            if (!reference) continue;
            double twiceTheBound = 0;
            for (City city = 0; city < problem.size(); ++city) {
                std::vector<double> edges(problem.size());
                for (City other = 0; other < problem.size(); ++other)
                    edges[other] = problem.distance()(city, other);
                std::ranges::sort(edges);
                twiceTheBound += edges[1] + edges[2];
            }
            QCOMPARE(twiceTheBound, 2.0 * static_cast<double>(reference->value));
            ++proven;
        }
        QCOMPARE(proven, 3);
    }

    void mapsHaveNorthUpAndEastRight() {
        const auto oslo = Point{59.55, 10.45};
        const auto lisbon = Point{38.43, -9.08};
        const auto instance = withPoints({oslo, lisbon});
        instance->norm = Norm::geo;
        const MapLayout layout = layOut(*instance);
        QCOMPARE(layout.kind, MapLayout::Kind::geographic);
        QVERIFY(layout.points[0].x > layout.points[1].x);
        QCOMPARE(layout.points[0].y, 59 + 55.0 / 60);
    }

    void aComputedLayoutRecoversAPlane() {
        const RoutingProblem plane = randomProblem(Kind::realPlane, 40, Objective::tsp);
        Instance matrix;
        matrix.size = 40;
        matrix.norm = Norm::matrix;
        for (int pair = 0; pair < 1600; ++pair)
            matrix.weights.push_back(plane.distance()(pair / 40, pair % 40));
        const MapLayout layout = layOut(matrix);
        QCOMPARE(layout.kind, MapLayout::Kind::computed);
        const double longest = *std::ranges::max_element(matrix.weights);
        for (int pair = 0; pair < 1600; ++pair) {
            const double drawn =
                unroundedDistance(Norm::euclidean, layout.points[pair / 40], layout.points[pair % 40]);
            QVERIFY(std::abs(drawn - matrix.weights[pair] / longest) < 0.01);
        }
    }
};

SUITE(ProblemTest)
#include "problem_test.moc"
