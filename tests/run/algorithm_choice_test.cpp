// `--algorithm auto`.
#include "engine/run/devices/algorithm_choice.hpp"

#include <QTemporaryDir>

#include "engine/session/command_line.hpp"
#include "engine/session/session.hpp"
#include "tests/support/problems.hpp"
#include "tests/support/recordings.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class AlgorithmChoiceTest : public QObject {
    Q_OBJECT

    static DeviceInfo gpu() { return {Backend::cuda, 0, 132, "a GPU", std::size_t{80} << 30}; }
    static DeviceInfo cpu(int threads) { return {Backend::cpu, 0, threads, "a CPU", std::size_t{8} << 30}; }

    static RunSpec open(const std::map<std::string, std::string>& settings = {},
                        const StopRules& stop = {5, {}, {}, {}}) {
        return with(specFor("auto", "cpu:1", stop), settings);
    }
    static std::string choice(const RunSpec& spec, const Problem& problem,
                              const DeviceInfo& device = cpu(2)) {
        return chooseAlgorithm(spec, problem, {device}).name;
    }

    Problem tsp_ = randomProblem(Kind::wholePlane, 3000, Objective::tsp);
    Problem sphere_ = FunctionProblem("sphere:3");

private Q_SLOTS:
    void eachKindOfProblemGetsItsUsualAlgorithm() {
        for (const DeviceInfo& device : {cpu(1), gpu()}) {
            QCOMPARE(choice(open(), sphere_, device), "l-shade");
            QCOMPARE(choice(open(), randomProblem(Kind::wholePlane, 3000, Objective::mlpTour), device),
                     "annealed-ils");
            QCOMPARE(choice(open(), randomProblem(Kind::asymmetricMatrix, 50, Objective::tsp), device),
                     "annealed-ils");
            QCOMPARE(findAlgorithm(choice(open(), tsp_, device)).problems.name, kSymmetricTsp.name);
        }
    }

    void aFunctionsAlgorithmFollowsItsBudget() {
        const Problem large = FunctionProblem("sphere:100");
        const auto within = [](std::int64_t evaluations) { return open({}, {{}, {}, {}, {}, evaluations}); };
        QCOMPARE(choice(open(), large), "cma-es");
        QCOMPARE(choice(open(), FunctionProblem("sphere:10000")), "cma-es");
        QCOMPARE(choice(open({}, {600, {}, {}, {}}), large), "l-shade");
        for (const DeviceInfo& device : {cpu(1), gpu()}) {
            QCOMPARE(choice(within(1000), sphere_, device), "cma-es");
            QCOMPARE(choice(within(15'000), sphere_, device), "l-shade");
            QCOMPARE(choice(within(500'000), large, device), "cma-es");
            QCOMPARE(choice(within(10'000'000), large, device), "l-shade");
            QCOMPARE(choice(open({}, {{}, {}, 1e-8, {}}), large, device), "l-shade");
            QCOMPARE(choice(open({}, {{}, 5000, {}, {}}), large, device), "de");
            QCOMPARE(choice(open({}, {{}, {}, {}, 500}), large, device), "de");
        }
        QCOMPARE(choice(open(), large, gpu()), choice(open(), large));
        QCOMPARE(chooseAlgorithm(open(), large, {cpu(1), cpu(1)}).name, "de");
        for (const Problem& problem : {sphere_, large}) {
            QCOMPARE(choice(open({{"population", "50"}}), problem), "de");
            QCOMPARE(choice(open({{"islands", "4"}}), problem), "de");
            QCOMPARE(choice(open({{"p", "0.5"}}), problem), "boa");
            QCOMPARE(choice(open({{"restarts", "ipop"}}), problem), "cma-es");
        }
    }

    void parametersAndEditsLeadToAnAlgorithmThatTakesThem() {
        QCOMPARE(choice(open({{"cull", "10"}}), tsp_), "annealed-ils");
        QCOMPARE(choice(open({{"start", "clusters"}}), tsp_), "annealed-ils");
        QCOMPARE(choice(open({{"search", "dvnd"}}), tsp_), "gvns");
        QCOMPARE(choice(open({{"population", "50"}}), sphere_), "de");
        QCOMPARE(choice(open({{"population", "50"}, {"mutants", "0.1"}}), sphere_), "brkga");
        // Another algorithm has a kick too, but none of that size.
        QCOMPARE(choice(open({{"kick", "1"}}), tsp_), "annealed-ils");
        RunSpec scheduled = open();
        scheduled.edits = {parseEdit("10:temperature=0")};
        QCOMPARE(choice(scheduled, tsp_), "annealed-ils");
    }

    void onlyARunThatMayNotEndGetsATimeLimit() {
        QVERIFY(withDefaultStop(open({}, {})).stop.seconds);
        QVERIFY(!withDefaultStop(open({{"search", "vnd"}}, {})).stop.seconds);
    }

    void aRefusalSaysWhatNoAlgorithmTakes() {
        const auto message = [](const RunSpec& spec, const Problem& problem) {
            return refusal([&] { solve(spec, problem); });
        };
        VERIFY_CONTAINS(message(open({{"heat", "1"}}), tsp_), "no algorithm has a parameter 'heat'");
        VERIFY_CONTAINS(message(open({{"cull", "1"}, {"f", "1"}}), tsp_),
                        "no algorithm has all of the parameters 'cull', 'f'");
        VERIFY_CONTAINS(message(open({{"cull", "1"}}), sphere_),
                        "no algorithm for this problem has a parameter 'cull'");
        VERIFY_CONTAINS(message(open({{"cr", "2"}}), sphere_), "cr must be a number from 0 to 1");
        VERIFY_CONTAINS(
            message(specFor("lk", "cpu:1", {}), randomProblem(Kind::wholePlane, 9, Objective::mlpTour)),
            "lk solves only the symmetric TSP; for this problem choose from annealed-ils, gvns");
    }

    void aRunThatMustRepeatIsJudgedWithoutItsHardwareOrItsTime() {
        Algorithm greedy = findAlgorithm("annealed-ils");
        greedy.suitability = [](const SearchSetup& setup, std::span<const DeviceInfo> devices) {
            return devices.front().units + setup.seconds.value_or(0) +
                   (devices.front().backend == Backend::cuda ? 1 : 0);
        };
        QCOMPARE(suitabilityOf(greedy, open(), tsp_, {gpu()}), 138.0);
        for (const StopRules& stop : {StopRules{60, 100, {}, {}}, {{}, {}, 1000, {}}, {{}, {}, {}, 20}}) {
            QCOMPARE(suitabilityOf(greedy, open({}, stop), tsp_, {gpu()}), 1.0);
            QCOMPARE(choice(open({}, stop), tsp_, gpu()), choice(open({}, stop), tsp_, cpu(64)));
        }
    }

    void aRunNamesItsAlgorithmAndKeepsItWhenResumed() {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("a.hsrun").toStdString();
        RunSpec spec = open({}, {{}, 3, {}, {}});
        spec.instance = "uniform1000";
        // The edit alone decides, and a run file keeps edits apart from its spec.
        spec.edits = {parseEdit("2:temperature=0")};
        const Problem problem = loadProblem(spec);
        const Snapshot first = record(spec, problem, {file});
        QCOMPARE(first.spec.algorithm, "annealed-ils");
        QCOMPARE(RunFile(file).summary().algorithm, "annealed-ils");
        QCOMPARE(RunFile(file).askedSpec().algorithm, "annealed-ils");
        VERIFY_CONTAINS(QString::fromStdString(commandFor(first, problem, file)), "--algorithm annealed-ils");

        spec.stop.iterations = 6;
        const Session resumed = Session::resume(file, {spec.stop});
        QCOMPARE(resumed.spec().algorithm, "annealed-ils");
        QCOMPARE(record(resumed.spec(), problem, *resumed.recording()).iterations, 6);
    }
};

SUITE(AlgorithmChoiceTest)
#include "algorithm_choice_test.moc"
