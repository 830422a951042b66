// The lower bound beside a search, and in its recording.
#include <QTemporaryDir>

#include "engine/run/engine_thread.hpp"
#include "engine/run/state/frame_archive.hpp"
#include "engine/run/state/proven_gap.hpp"
#include "engine/storage/runs/run_file.hpp"
#include "tests/support/problems.hpp"
#include "tests/support/recordings.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class LowerBoundTest : public QObject {
    Q_OBJECT

    static RunSpec specUpTo(std::optional<std::int64_t> iterations) {
        return with(specFor("annealed-ils", "cpu:1", {{}, iterations, {}, {}}),
                    {{"searches", "2"}, {"recombine", "none"}, {"cooling", "100"}, {"reheats", "0"}});
    }

    static Snapshot endOf(const EngineThread& engine) {
        engine.waitForEnd(std::chrono::minutes(5));
        return *engine.status().snapshot;
    }

    static Snapshot withBound(ObjectiveValue cost, double bound) {
        Snapshot run;
        run.bestCost = cost;
        run.lowerBound.rises.push_back({.best = bound});
        return run;
    }

private Q_SLOTS:
    void itRisesBesideTheSearchAndIsRecorded() {
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 40, Objective::tsp);
        const QTemporaryDir folder;
        const std::filesystem::path path = folder.filePath("run.hsrun").toStdString();
        RunSpec spec = with(specFor("gvns", "cpu:1", {}), {{"restarts", "1"}, {"rounds", "1000000"}});
        EngineThread engine(spec, problem, {.pace = 200, .openSink = recordTo({path}), .findsBound = true});
        QTRY_VERIFY_WITH_TIMEOUT(
            engine.status().snapshot && engine.status().snapshot->lowerBound.hasConverged, 60'000);
        engine.stop();
        const Snapshot result = endOf(engine);
        const double bound = result.lowerBound.value().value();
        QVERIFY(bound <= result.bestCost.real && bound > 0.8 * result.bestCost.real);
        QVERIFY(std::ranges::is_sorted(result.lowerBound.rises, {}, &CurvePoint::best));

        spec.stop.iterations = result.iterations;
        QCOMPARE(outcome(result), outcome(solve(spec, problem)));

        const Snapshot stored = RunFile(path).latest(problem).value();
        QVERIFY(stored.lowerBound.hasConverged && stored.lowerBound.value() == bound);
        QCOMPARE(stored.lowerBound.rises.size(), result.lowerBound.rises.size());
        QVERIFY(!RunFile(path).frame(problem, 0, stored).lowerBound.value());

        spec.stop.iterations = result.iterations + 1;
        QVERIFY(record(spec, problem, {path, Recording::Start::resume}).lowerBound.value() == bound);
    }

    void onlyASymmetricTspThatAsksHasOne() {
        for (const auto& [kind, objective, asks] :
             {std::tuple(Kind::wholePlane, Objective::tsp, false),
              std::tuple(Kind::wholePlane, Objective::mlpTour, true),
              std::tuple(Kind::asymmetricMatrix, Objective::tsp, true)}) {
            const EngineThread engine(specUpTo(20), randomProblem(kind, 12, objective),
                                      {.pace = 200, .findsBound = asks});
            QVERIFY(!endOf(engine).lowerBound.value());
        }
    }

    void aFallingBoundIsDamage() {
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 12, Objective::tsp);
        Snapshot run = solve(specUpTo(1), problem);
        run.lowerBound.rises = {{.best = 2}, {.best = 1}};
        VERIFY_CONTAINS(refusal([&] { restoreViews(viewsOf(run), problem, run); }), "the lower bound");
    }

    void gapsAreRoundedUp() {
        const auto textOf = [](const Snapshot& run) {
            const std::optional<double> gap = provenGapPercent(run);
            return QString::fromStdString(gap ? provenGapText(*gap) : "none");
        };
        QCOMPARE(textOf(withBound({100'701, 100'701}, 100'000)), "within 0.8% of optimal");
        QCOMPARE(textOf(withBound({100'095, 100'095}, 100'000)), "within 0.1% of optimal");
        QCOMPARE(textOf(withBound({111.01, {}}, 100)), "within 12% of optimal");
        QCOMPARE(textOf(withBound({199, 199}, 100)), "at most 99% above optimal");
        QCOMPARE(textOf(withBound({0x1p59, (1LL << 59) + 1}, 0x1p59)), "within 0.01% of optimal");
        QCOMPARE(textOf(withBound({7542, 7542}, 7542)), "proven optimal");
        QCOMPARE(textOf(withBound({7.5, {}}, 7.5 - 1e-9)), "proven optimal");
        QCOMPARE(textOf(withBound({7.5, {}}, 7.5 - 1e-6)), "within 0.01% of optimal");
        QCOMPARE(textOf(withBound({0, 0}, 0)), "proven optimal");
        QCOMPARE(textOf(withBound({3, 3}, 0)), "none");
        QCOMPARE(textOf(withBound({kNoRoad, {}}, 5)), "none");
    }
};

SUITE(LowerBoundTest)
#include "lower_bound_test.moc"
