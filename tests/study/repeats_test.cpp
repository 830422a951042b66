// Other seeds, their quartiles, and curves as tables.
#include "engine/study/repeats.hpp"

#include "engine/study/report/curve_csv.hpp"
#include "engine/study/scheduler.hpp"
#include "tests/support/populations.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class RepeatsTest : public QObject {
    Q_OBJECT

    static PlannedRun plan(const std::string& setUp, const std::string& instance, const QString& device) {
        RunSpec spec = populationSpec(setUp, instance, 70);
        spec.devices = device.toStdString();
        return {spec, loadProblem(spec)};
    }

    static void compareWithItsOwnRun(const PlannedRun& planned, const Snapshot& together) {
        RunSpec spec = planned.spec;
        spec.devices = "cpu:1";
        const Snapshot alone = solve(spec, planned.problem);
        QVERIFY(together.best.x == alone.best.x && together.bestCost.error == alone.bestCost.error);
        QVERIFY(together.stopReason == alone.stopReason && together.spec.parameters == alone.spec.parameters);
        QVERIFY(together.iterations == alone.iterations && together.evaluations == alone.evaluations);
        const auto steps = [](const CurvePoint& at) {
            return std::tuple(at.iteration, at.evaluations, at.best);
        };
        QVERIFY(std::ranges::equal(gainsOf(together.curve), gainsOf(alone.curve), {}, steps, steps));
    }

private Q_SLOTS:
    void eachRunOfABatchIsThatRunAlone_data() { eachRepeatIsThatSeedsOwnRun_data(); }
    void eachRunOfABatchIsThatRunAlone() {
        QFETCH(const QString, device);
        if (device != "cpu" && surveyGpus().gpus.empty()) QSKIP("there is no GPU");
        std::vector<PlannedRun> planned;
        for (const char* setUp : {"brkga population=300", "brkga population=9 bias=0.9", "de population=33",
                                  "de population=8 strategy=best precision=double", "boa population=20",
                                  "ga population=50 elitism=2", "pso population=40"}) {
            for (const char* instance : {"sphere:2", "shifted-rastrigin:33", "griewank:130"}) {
                for (const double target : {-1e9, 0.5, 1e9}) {
                    RunSpec& spec = planned.emplace_back(plan(setUp, instance, device)).spec;
                    spec.seed = planned.size();
                    spec.stop.target = target;
                    if (!spec.parameters.all().contains("precision"))
                        spec.parameters.set("precision", "float");
                }
            }
        }
        std::size_t together = 0;
        const auto compare = [&](std::span<const FinishedRun> batch) {
            for (const auto& [index, run, beside, refusal] : batch) {
                compareWithItsOwnRun(planned[index], run);
                if (run.stopReason == StopReason::target)
                    QVERIFY(run.devices.front().totalSeconds() <= run.seconds + 1e-9);
            }
            together += batch.size();
        };
        const std::size_t apart = runInBatches(planned, compare, {}).size();
        // Only the largest are too few to fill a batch.
        QVERIFY(apart <= 3 && together + apart == planned.size());
    }

    void runsThatABatchWouldChangeStayApart() {
        std::vector<PlannedRun> planned(7, plan("brkga population=9", "sphere:2", "cpu:1"));
        planned[0].spec.edits = {parseEdit("10:bias=0.9")};
        planned[1].spec.stop.stall = 5;
        planned[2].spec.stop.seconds = 5;
        planned[3].spec.devices = "cpu:1,cpu:1";
        for (const char* setUp : {"brkga islands=2", "brkga reset=5", "brkga elite=0.9 mutants=0.9"})
            planned.push_back(plan(std::string(setUp) + " population=9", "sphere:2", "cpu:1"));
        planned.push_back(plan("brkga population=9", "ring20", "cpu:1"));
        QCOMPARE(runInBatches(planned, [](auto) {}, {}), (std::vector<std::size_t>{0, 1, 2, 3, 7, 8, 9, 10}));
    }

    void runsShareTheCoresUnlessTheyMustBeAlone() {
        std::vector<PlannedRun> planned(6, plan("de population=9", "sphere:2", "cpu"));
        planned[3].alone = true;
        planned[5].spec.parameters.set("population", "-1");
        std::map<std::size_t, FinishedRun> done;
        RunScheduler(Backend::cpu, 4, {}).run(planned, [&](auto runs) { done[runs[0].index] = runs[0]; });
        for (std::size_t index = 0; const int beside : {3, 3, 3, 1, 2, 2}) {
            QCOMPARE(done.at(index).beside, beside);
            QCOMPARE(done.at(index).refusal.empty(), index != 5);
            ++index;
        }
        QCOMPARE(done[0].snapshot.spec.devices, "cpu:1");
        compareWithItsOwnRun(planned[0], done[0].snapshot);
    }

    void eachRepeatIsThatSeedsOwnRun_data() {
        QTest::addColumn<QString>("device");
        for (const char* device : {"cpu", "cuda:0"}) QTest::newRow(device) << device;
    }
    void eachRepeatIsThatSeedsOwnRun() {
        QFETCH(const QString, device);
        if (device != "cpu" && surveyGpus().gpus.empty()) QSKIP("there is no GPU");
        RunSpec spec = populationSpec("brkga population=24", "rastrigin:6", 40);
        spec.edits = {parseEdit("10:bias=0.9")};
        spec.devices = device.toStdString();
        const Problem problem = loadProblem(spec);
        std::map<std::uint64_t, CurvePoint> ends;
        repeatWithSeeds(solve(spec, problem), problem, 7,
                        [&](const Repeat& repeat) { ends[repeat.seed] = repeat.curve.back(); });
        QCOMPARE(ends.size(), 7U);
        spec.devices = "cpu:1";
        for (spec.seed = 1; spec.seed <= 7; ++spec.seed) {
            QCOMPARE(ends.at(spec.seed).iteration, 40);
            QCOMPARE(ends.at(spec.seed).best, solve(spec, problem).curve.points().back().best);
        }
    }

    void cancellingKeepsTheSeedsThatAreDone() {
        const RunSpec spec = populationSpec("de population=9", "sphere:2", 5);
        const Problem problem = loadProblem(spec);
        const std::stop_source cancel;
        int done = 0;
        repeatWithSeeds(
            solve(spec, problem), problem, 30,
            [&](const Repeat&) {
                if (++done == 3) cancel.request_stop();
            },
            cancel.get_token());
        QCOMPARE(done, 3);
    }

    /// numpy.percentile([10, 20, 40, 80], [25, 50, 75]) is 17.5, 30, 50; of [1, 20, 4, 80] it is 3.25,
    /// 12, 35.
    void quartilesAreNumPys() {
        const std::vector<Repeat> repeats{{1, {{1, 0, 0, 10}, {9, 0, 0, 1}}},
                                          {2, {{1, 0, 0, 20}}},
                                          {3, {{1, 0, 0, 40}, {6, 0, 0, 4}}},
                                          {4, {{1, 0, 0, 80}}}};
        const auto band = quartilesOf(
            repeats, 3, [](const CurvePoint& point) { return static_cast<double>(point.iteration); });
        QCOMPARE(band.size(), 3U);
        QVERIFY(band[1].at == 5 && band[1].lower == 17.5 && band[1].median == 30 && band[1].upper == 50);
        QVERIFY(band[2].at == 9 && band[2].lower == 3.25 && band[2].median == 12 && band[2].upper == 35);
    }

    void aSeedCountsAsWorstUntilItHasAValue() {
        const auto band =
            quartilesOf({{1, {{1, 0, 0, 5}}}, {2, {{2, 0, 0, 7}}}, {3, {{3, 0, 0, 1}}}}, 3,
                        [](const CurvePoint& point) { return static_cast<double>(point.iteration); });
        QCOMPARE(band.size(), 2U);
        QVERIFY(band[0].at == 2 && band[0].median == 7 && band[0].upper == HUGE_VAL && band[1].median == 5);
    }

    void iohAnalyzerGetsEverySeedOnOneGrid() {
        auto run = std::make_shared<Snapshot>();
        run->devices = {{{Backend::cpu, 0, 1, "X"}}};
        for (const CurvePoint& point : {CurvePoint{1, 8, 0, 9}, {2, 20, 0, 7}, {3, 30, 0, 1}})
            run->curve.append(point);
        const std::vector<Repeat> others{{2, {{1, 10, 0, 8}, {2, 25, 0, 2}}}, {3, {{3, 30, 0, 5}}}};
        std::string expected =
            "evaluation_counter,function_value,function_id,algorithm_id,dimension,run_id\n";
        for (int seed = 1; const char* values : {"9 7 7 1", "8 8 2 2", "Inf Inf Inf 5"}) {
            for (std::size_t at = 0; const char* count : {"10,", "20,", "25,", "30,"})
                expected += count + std::string(words(values)[at++]) + ",\"sphere\",\"a\",3," +
                            std::to_string(seed) + "\n";
            ++seed;
        }
        QCOMPARE(curvesForIohAnalyzer({{"a", FunctionProblem("sphere:3"), run, others}}), expected);
    }

    void tablesHoldEverySeedAndTitlesStayText() {
        auto run = std::make_shared<Snapshot>();
        run->spec.algorithm = "de";
        run->devices = {{{Backend::cuda, 0, 1, "X"}}};
        run->curve.append({1, 50, 0.5, 2, 2, 3, 4});
        const std::vector<CurvesOfRun> curves{{"=1+1, \"a\"",
                                               FunctionProblem("shifted-griewank:3"),
                                               run,
                                               {{1, {{1, 50, 0.5, 2}}}, {2, {{1, 50, 0.25, 8}}}}}};
        const std::string title = "\"'=1+1, \"\"a\"\"\"";
        QCOMPARE(
            curvesAsCsv(curves),
            "run,problem,algorithm,seed,iteration,evaluations,seconds,best,lowest,mean,highest,hardware\n" +
                title + ",\"shifted-griewank:3\",de,1,1,50,0.5,-178,-178,-177,-176,\"X\"\n" + title +
                ",\"shifted-griewank:3\",de,2,1,50,0.25,-172,,,,\"X\"\n");
        QCOMPARE(curvesForIohAnalyzer(curves),
                 "evaluation_counter,function_value,function_id,algorithm_id,dimension,run_id\n"
                 "50,2,\"shifted-griewank\"," +
                     title + ",3,1\n50,8,\"shifted-griewank\"," + title + ",3,2\n");
    }
};

SUITE(RepeatsTest)
#include "repeats_test.moc"
