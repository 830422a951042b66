// What a target, a time limit and a stop mean where costs are rounded or work is long.
#include "engine/problems/formula/formula.hpp"
#include "engine/run/engine_thread.hpp"
#include "engine/run/state/search_changes.hpp"
#include "tests/support/populations.hpp"

using namespace heuriscope;
using namespace heuriscope::test;
using namespace std::chrono_literals;

class LimitsTest : public QObject {
    Q_OBJECT

    static RunSpec formulaSpec(int dimension, const char* formula, const char* bounds, int generations) {
        RunSpec spec =
            populationSpec("de population=30", "formula:" + std::to_string(dimension), generations);
        spec.formula = formula;
        spec.bounds = bounds;
        return spec;
    }
    static Snapshot run(const RunSpec& spec, int slice = 1'000'000) {
        return solve(spec, loadProblem(spec), slice);
    }
    static RunSpec slowToStart(const StopRules& stop) {
        return with(specFor("brkga", "cpu:1", stop), {{"local-search", "on"}, {"population", "2000"}});
    }

private Q_SLOTS:
    void formulasFindWhatFloatHides() {
        const Snapshot offset = run(formulaSpec(2, "1e9+sum((x[i]-1)^2)", "-5:5", 200));
        QVERIFY(std::abs(offset.best.x[0] - 1) < 1e-3 && std::abs(offset.best.x[1] - 1) < 1e-3);
        const Snapshot overflow = run(formulaSpec(1, "log(1+exp(x[0]))/100+(x[0]-120)^2", "0:200", 200));
        QVERIFY(std::abs(overflow.bestCost.real - 1.199975) < 1e-9);
    }

    void modHasTheSignOfItsDivisor() {
        const FunctionProblem mod("formula:2", "mod(x[0], x[1])", "-9:9");
        for (const auto& [dividend, divisor, rest] : std::initializer_list<std::array<double, 3>>{
                 {7, 3, 1}, {-2, 3, 1}, {2, -3, -1}, {-7, -3, -1}, {-6, 3, 0}, {-0.5, 2, 1.5}})
            QCOMPARE(mod.score(std::array{dividend, divisor}), rest);
        QVERIFY(std::isnan(mod.score(std::array{1.0, 0.0})));
        QVERIFY(toCuda(*mod.formula()).starts_with("flooredMod("));
    }

    void boundsMayBeConstantExpressions() {
        const auto bounds = parseBounds("0:pi, -2*pi:2*π, min(1,2):n^2, +1e-3:sum(i)", 4);
        QCOMPARE(bounds[0].upper, kPi);
        QCOMPARE(bounds[1].lower, -2 * kPi);
        QVERIFY(bounds[2].lower == 1 && bounds[2].upper == 16);
        QVERIFY(bounds[3].lower == 1e-3 && bounds[3].upper == 6);
        VERIFY_CONTAINS(refusal([] { parseBounds("0:1,0:x[0]", 2); }), "cannot depend on x");
        VERIFY_CONTAINS(refusal([] { parseBounds("0:1/0", 1); }), "no finite value");
    }

    void autoIsFloatOnlyWhereThatLosesNothing() {
        const auto chosen = [](const char* algorithm, const char* instance,
                               std::optional<double> target = {}) {
            RunSpec spec = populationSpec(algorithm, instance, 0);
            spec.stop.target = target;
            return run(spec).spec.parameters.get<std::string>("precision");
        };
        for (const char* instance : {"sphere:3", "ackley:3", "griewank:3", "rastrigin:3"})
            QCOMPARE(chosen("de", instance), "float");
        for (const char* instance :
             {"formula:3", "schwefel:3", "styblinski-tang:3", "rosenbrock:3", "shifted-ackley:3"})
            QCOMPARE(chosen("de", instance), "double");
        QCOMPARE(chosen("ga", "sphere:3"), "double");
        QCOMPARE(chosen("de", "sphere:3", 0), "double");
    }

    void aTargetIsMetOnlyByTheReportedValue_data() {
        QTest::addColumn<QString>("devices");
        QTest::newRow("one device") << "cpu:1";
        QTest::newRow("islands") << "cpu:1,cpu:1";
    }
    void aTargetIsMetOnlyByTheReportedValue() {
        QFETCH(QString, devices);
        RunSpec spec = populationSpec("de population=60", "schwefel:4", 600);
        spec.devices = devices.toStdString();
        spec.stop.target = 1e-8;
        const Snapshot inDouble = run(spec);
        QVERIFY(inDouble.stopReason == StopReason::target && inDouble.bestCost.real <= 1e-8);

        spec = with(spec, {{"precision", "float"}});
        const Snapshot inFloat = run(spec);
        QVERIFY(inFloat.stopReason == StopReason::finished && inFloat.bestCost.real > 1e-8);
        QCOMPARE(outcome(run(spec, 1)), outcome(inFloat));
    }

    void aSearchGoesOnPastARoundedCostThatMeetsTheTarget() {
        // Float loses the first term, and so takes a point for 100 better than it is.
        const char* formula = "(100 + 0*x[0] + 1e10 - 1e10) + sum(x[i]^2)";
        RunSpec spec = with(formulaSpec(3, formula, "-50:50", 300), {{"precision", "float"}});
        spec.stop.target = 100.01;
        const Snapshot result = run(spec);
        QVERIFY(result.stopReason == StopReason::target && result.bestCost.real <= 100.01);
        QCOMPARE(outcome(run(spec, 1)), outcome(result));

        spec.stop = {{}, result.iterations, {}, {}};
        QCOMPARE(run(spec).best.x, result.best.x);
        spec.stop.iterations = result.iterations - 1;
        QVERIFY(run(spec).bestCost.real > 100.01);
    }

    void aRouteJustAboveTheTargetDoesNotMeetIt() {
        const RoutingProblem problem = randomProblem(Kind::realPlane, 9, Objective::mlpPath);
        for (const char* algorithm : {"annealed-ils", "gvns", "brkga"}) {
            RunSpec spec = specFor(algorithm, "cpu:1", {{}, 60, {}, {}});
            const Snapshot free = solve(spec, problem);
            spec.stop.target = std::nextafter(free.bestCost.real, 0);
            const Snapshot result = solve(spec, problem);
            QCOMPARE(result.stopReason, free.stopReason);
            QCOMPARE(outcome(result), outcome(free));
            spec.stop.target = free.bestCost.real;
            QCOMPARE(solve(spec, problem).stopReason, StopReason::target);
        }
    }

    void aRunWhoseModHasChangedGoesOnFromItsBestPoint() {
        // The formula that `mod(x[0], 3)` used to be, between these bounds.
        const RunSpec before = formulaSpec(2, "x[0] + x[1]^2", "-2:-1", 30);
        const Snapshot old = run(before);
        const RunSpec spec = formulaSpec(2, "mod(x[0], 3) + x[1]^2", "-2:-1", 200);
        Snapshot moment = old;
        moment.bestCost = loadProblem(spec)->evaluate(moment.best);
        Run resumed(spec, loadProblem(spec));
        resumed.returnTo(moment, {});
        VERIFY_CONTAINS(resumed.notice().c_str(), "goes on from its best point");
        QVERIFY(resumed.iterations() == 30 && resumed.snapshot().best.x == old.best.x);
        while (resumed.iterations() < 40) resumed.advance(1);

        Run again(spec, loadProblem(spec));
        again.returnTo(resumed.snapshot(), resumed.checkpoint());
        QCOMPARE(again.notice(), "");
        for (Run* each : {&resumed, &again}) {
            while (!each->ended()) each->advance();
        }
        QCOMPARE(again.snapshot().best.x, resumed.snapshot().best.x);
        QVERIFY(std::abs(again.snapshot().bestCost.real - 2) < 1e-6);
    }

    void onlyAModThatMayMeetANegativeHasChanged() {
        const auto changed = [](int revision, const char* formula, const char* bounds) {
            const RunSpec spec = formulaSpec(2, formula, bounds, 1);
            return searchHasChanged(revision, spec, loadProblem(spec));
        };
        QVERIFY(changed(0, "1 + mod(x[0], 3)", "-2:2") && changed(0, "sum(mod(x[i] - 1, 3))", "0:2"));
        QVERIFY(changed(0, "mod(x[0], -3)", "0:2"));
        QVERIFY(!changed(0, "mod(2*x[0], 3)", "0:2") && !changed(0, "mod(abs(x[0]) + x[1]^2, 3)", "-2:2"));
        QVERIFY(!changed(0, "sum(x[i])", "-2:2") && !changed(kSearchRevision, "mod(x[0], 3)", "-2:2"));
    }

    void onlyRunsWithTheOldEdgeAssemblyChangedAtRevision2() {
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 10, Objective::tsp);
        const auto changed = [&](int revision, const char* recombine) {
            return searchHasChanged(
                revision, with(specFor("annealed-ils", "cpu", {}), {{"recombine", recombine}}), problem);
        };
        QVERIFY(changed(0, "breed") && changed(1, "breed") && !changed(2, "breed") && !changed(1, "merge"));
    }

    void aTimeLimitEndsALongSetUpWithARoute() {
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 10'000, Objective::tsp);
        const Snapshot result = solve(slowToStart({0.01, {}, {}, {}}), problem);
        QVERIFY(result.stopReason == StopReason::time && result.iterations == 0);
        QVERIFY(isTour(result.best.tour, 10'000));
        QCOMPARE(result.bestCost.real, problem.evaluate(result.best.tour).real);
    }

    void aLongSetUpShowsProgressAndAStopKeepsItsBest() {
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 1000, Objective::tsp);
        EngineThread engine(slowToStart({}), problem);
        QTRY_VERIFY_WITH_TIMEOUT(engine.status().setupShare > 0, 60'000);
        engine.stop();
        QVERIFY(engine.waitForEnd(60s));
        const Snapshot result = *engine.status().snapshot;
        QVERIFY(result.stopReason == StopReason::user && result.iterations == 0);
        const Snapshot random = solve(specFor("brkga", "cpu:1", {{}, 0, {}, {}}), problem);
        QVERIFY(result.bestCost.real < random.bestCost.real / 10);
    }
};

SUITE(LimitsTest)
#include "limits_test.moc"
