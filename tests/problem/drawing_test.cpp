// Drawn and generated instances, and saving them.
#include "engine/problems/routing/drawing.hpp"

#include <numeric>
#include <random>

#include "engine/storage/instances/instance_loader.hpp"
#include "engine/storage/instances/tsplib_writer.hpp"
#include "tests/support/problems.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

namespace {

RoutingProblem tspOf(const Instance& instance, Rounding rounding = Rounding::none) {
    return {std::make_shared<const Instance>(instance), Objective::tsp, rounding};
}

Tour shuffledTour(int size, std::mt19937& random) {
    Tour tour(size);
    std::iota(tour.begin(), tour.end(), 0);
    std::shuffle(tour.begin() + 1, tour.end(), random);
    return tour;
}

}  // namespace

class DrawingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSavedInstanceReadsBackWithTheSameDistances_data() { addProblemRows(); }
    void aSavedInstanceReadsBackWithTheSameDistances() {
        const RoutingProblem problem = problemOfRow(17);
        Instance instance = problem.instance();
        instance.name = "two\nEOF\nlines";
        const Instance back = parseInstance(formatInstance(instance), "saved.tsp");
        QCOMPARE(fingerprint(back), fingerprint(instance));
    }

    void bundledInstancesKeepTheirCostsWhenSaved() {
        std::mt19937 random(1);
        for (const Instance& instance : bundledInstances()) {
            const Instance back = parseInstance(formatInstance(instance), "saved.tsp");
            const Tour tour = shuffledTour(instance.size, random);
            QCOMPARE(walkedCost(tspOf(back, back.rounding), tour),
                     walkedCost(tspOf(instance, instance.rounding), tour));
        }
    }

    void anAddedCityGoesWhereItCostsLeast() {
        std::mt19937 random(2);
        for (int trial = 0; trial < 40; ++trial) {
            const Instance before = generateInstance(Pattern::uniform, 4 + trial, trial);
            const Tour tour = shuffledTour(before.size, random);
            const RoutingProblem after = tspOf(withCityAdded(before, {11.5 * trial, 300.25}));
            Cost least = kInfiniteCost;
            for (int place = 1; place <= before.size; ++place) {
                Tour tried = tour;
                tried.insert(tried.begin() + place, before.size);
                least = std::min(least, walkedCost(after, tried));
            }
            QCOMPARE(walkedCost(after, repairTour(tour, before, after)), least);
        }
    }

    void everyChangeLeavesATourAndANewDepotKeepsItsLength() {
        std::mt19937 random(3);
        Instance instance = generateInstance(Pattern::clustered, 12, 1);
        Tour tour = shuffledTour(instance.size, random);
        for (int stroke = 0; stroke < 400; ++stroke) {
            const auto city = static_cast<City>(random() % instance.size);
            // A coarse grid, so that cities come to share a place.
            const Point place{static_cast<double>(random() % 3), static_cast<double>(random() % 3)};
            const std::array changes{withDepotAt(instance, city), withCityAdded(instance, place),
                                     withCityMoved(instance, city, place), withCityDeleted(instance, city)};
            const std::size_t change = random() % changes.size();
            const Tour repaired = repairTour(tour, instance, tspOf(changes[change]));
            QVERIFY(isTour(repaired, changes[change].size));
            if (change == 0)
                QCOMPARE(walkedCost(tspOf(changes[0]), repaired), walkedCost(tspOf(instance), tour));
            instance = changes[change];
            tour = repaired;
        }
    }

    void generatedInstancesFollowTheirSeed() {
        for (const auto& [name, pattern] : kPatternNames) {
            const Instance instance = generateInstance(pattern, 37, 5);
            QVERIFY(instance.size == 37 && instance.points.size() == 37 && canBeDrawn(instance));
            QCOMPARE(fingerprint(instance), fingerprint(generateInstance(pattern, 37, 5)));
        }
        QVERIFY(fingerprint(generateInstance(Pattern::uniform, 37, 5)) !=
                fingerprint(generateInstance(Pattern::uniform, 37, 6)));
    }
};

SUITE(DrawingTest)
#include "drawing_test.moc"
