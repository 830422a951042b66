#include "engine/run/run.hpp"
#include "tests/support/problems.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class InsightTest : public QObject {
    Q_OBJECT

    static RunSpec spec(const char* algorithm, std::int64_t iterations,
                        const std::map<std::string, std::string>& settings) {
        return with(specFor(algorithm, "cpu:1", {{}, iterations, {}, {}}), settings);
    }

    static Snapshot look(Run& run) {
        run.observe(MoveReport::kName);
        return run.snapshot();
    }

    static bool costsAddUp(const RoutingProblem& problem, const Trace& trace) {
        for (int count = 0; count <= std::ssize(trace.steps); ++count) {
            if (trace.costAfter(count) != walkedCost(problem, trace.routeAfter(count))) return false;
        }
        return true;
    }

private Q_SLOTS:
    void aTraceForetellsTheNextIteration_data() { addProblemRows(); }
    void aTraceForetellsTheNextIteration() {
        const RoutingProblem problem = problemOfRow(24);
        for (const RunSpec& watched :
             {spec("annealed-ils", 20, {{"searches", "2"}}), spec("gvns", 60, {{"restarts", "1"}}),
              spec("gvns", 40, {{"restarts", "1"}, {"select", "multi"}}),
              spec("gvns", 12, {{"restarts", "1"}, {"select", "multi-exact"}})}) {
            Run run(watched, problem);
            while (!run.ended()) {
                const Snapshot before = look(run);
                const Trace& trace = before.probes.find<MoveReport>()->trace;
                QVERIFY(trace.start == before.current && trace.iteration == before.iterations + 1 &&
                        costsAddUp(problem, trace));
                run.advance(1);
                QVERIFY(trace.routeAfter(static_cast<int>(trace.steps.size())) == run.snapshot().current);
            }
            QCOMPARE(outcome(run.snapshot()), outcome(solve(watched, problem)));
        }
    }

    void steppedTalliesAccountForAWholeDescent() {
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 30, Objective::mlpTour);
        Run run(spec("gvns", 9999, {{"restarts", "1"}, {"rounds", "0"}}), problem);
        const double first = look(run).bestCost.real;
        while (!run.ended()) {
            run.advance(1);
            run.observe(MoveReport::kName);
        }
        const Snapshot result = run.snapshot();
        MoveTally total;
        for (const MoveTally& tally : result.probes.find<MoveReport>()->tallies.kinds)
            total = {total.tries + tally.tries, total.successes + tally.successes, total.gain + tally.gain};
        QCOMPARE(total.tries, result.iterations);
        QCOMPARE(static_cast<double>(total.gain), first - result.bestCost.real);
        QVERIFY(total.successes > 0 && total.successes <= total.tries - 5);
    }

    void steppedTalliesCountEveryMoveEvaluated() {
        Run run(spec("annealed-ils", 30, {{"searches", "1"}}),
                randomProblem(Kind::wholePlane, 50, Objective::tsp));
        for (look(run); !run.ended(); look(run)) run.advance(1);
        const MoveTallies tallies = run.snapshot().probes.find<MoveReport>()->tallies;
        std::int64_t evaluated = -tallies[MoveKind::kick].tries;
        for (const MoveTally& tally : tallies.kinds) {
            QVERIFY(tally.tries > 0);
            evaluated += tally.tries;
        }
        QCOMPARE(evaluated, run.snapshot().evaluations);
    }

    void dvndTracesItsLatestSweep() {
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 20, Objective::mlpPath);
        Run run(spec("gvns", 80, {{"search", "dvnd"}, {"select", "multi"}}), problem);
        for (; !run.ended(); run.advance(1))
            QVERIFY(costsAddUp(problem, look(run).probes.find<MoveReport>()->trace));
        QVERIFY(look(run).probes.find<MoveReport>()->tallies[MoveKind::kick].tries > 0);
    }

    void theSwarmShowsTheWorstGivingWayToTheBetterHalf() {
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 80, Objective::mlpTour);
        const RunSpec watched = spec("annealed-ils", 45, {{"searches", "12"}, {"cull", "20"}});
        Run run(watched, problem);
        run.watch({SearchCostHistory::kName});
        while (!run.ended()) run.advance();
        run.observe(SearchCostHistory::kName);
        const Snapshot result = run.snapshot();
        QCOMPARE(outcome(result), outcome(solve(watched, problem)));
        int culls = 0;
        for (const auto& column : result.probes.find<SearchCostHistory>()->columns) {
            std::vector<Cost> sorted = column->costs;
            std::ranges::sort(sorted);
            if (column->iteration > 0)
                QCOMPARE(static_cast<double>(sorted.back()),
                         result.curve.points().at(column->iteration - 1).highest);
            QCOMPARE(column->culled.size(), column->iteration % 20 == 0 && column->iteration > 0 ? 3U : 0U);
            for (const auto& [search, source] : column->culled) {
                QVERIFY(column->costs[search] >= sorted[9] && column->costs[source] <= sorted[5]);
                ++culls;
            }
        }
        QCOMPARE(culls, 6);
    }
};

SUITE(InsightTest)
#include "insight_test.moc"
