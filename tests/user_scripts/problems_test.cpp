#include "tests/user_scripts/script_fixture.hpp"

using namespace heuriscope;

class ScriptProblemTest : public test::ScriptFixture {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        write("bowl.py",
              "bounds = [(-5, 5)] * 2\ndef objective(x):\n    return (x[0] - 1)**2 + (x[1] + 2)**2 - 3\n");
    }

    void theKnapsackComesCloseToDynamicProgramming() {
        QProcess exact;
        exact.start("python3",
                    {"-B", "-c",
                     "import runpy, sys; k = runpy.run_path(sys.argv[1]); best = [0] * (k['capacity'] + 1)\n"
                     "for w, v in zip(k['weights'], k['values']):\n"
                     "    best = [max(b, best[c - w] + v) if c >= w else b for c, b in enumerate(best)]\n"
                     "print(best[-1])",
                     HEURISCOPE_EXAMPLES "/knapsack.py"});
        const double optimum = finish(exact).out.toDouble();
        const Json result = cli("solve --algorithm brkga --set population=100 --iterations 150 --json " +
                                example("knapsack.py"))
                                .json();
        const double packed = -result.at("cost").get<double>();
        QVERIFY2(packed <= optimum && packed >= 0.99 * optimum,
                 qPrintable(QString("%1 of %2").arg(packed).arg(optimum)));
        QVERIFY(Json::parse(result.at("solution").get<std::string>()).size() > 10);
    }

    void theFitFindsWhatMadeTheSamples() {
        const Json x =
            cli("solve --algorithm de --set population=30 --iterations 200 --json " + example("curve_fit.py"))
                .json()
                .at("x");
        for (int at = 0; const double truth : {2.5, 0.4, 3.0, 0.8})
            QVERIFY(std::abs(x.at(at++).get<double>() - truth) < 0.1);
    }

    void everyKindOfSearchTakesIt() {
        writeSearch("guess.py", "    assert (yield [0, 0]) == 2\n    yield [1, -2]");
        for (const char* algorithm : {"auto", "sa", "cma-es", "pso --set population=20", "guess.py"}) {
            const test::Reply reply = cli(
                QString("solve bowl.py --target=-2.99 --iterations 3000 --json --algorithm ") + algorithm);
            QVERIFY2(reply.status == 0, qPrintable(reply.errors));
            QVERIFY(reply.json().at("stop_reason") == "target");
        }
    }

    void faultsCostOnlyTheRun() {
        write("raise.py", "keys = 3\ndef decode(k):\n    return k[3]\n");
        VERIFY_SAYS(cli("solve raise.py"), "raise.py:3: IndexError");
        write("text.py", "keys = 3\ndef decode(k):\n    return 'low'\n");
        VERIFY_SAYS(cli("solve text.py"), "text.py:2: it must return a cost");
        write("hang.py",
              "keys = 3\ncalls = []\ndef decode(k):\n    calls.append(0)\n    while len(calls) > 50: pass\n  "
              "  return k[0]\n");
        QVERIFY(cli("solve hang.py --algorithm de --set population=10 --time 0.3 --json")
                    .json()
                    .at("stop_reason") == "time");
    }

    void aFirstGenerationThatOutlastsTheLimitKeepsItsBest() {
        write("slow.py", "import time\nkeys = 3\ndef decode(k):\n    time.sleep(0.02)\n    return k[0]\n");
        const Json result =
            cli("solve slow.py --algorithm de --set population=5000 --time 0.3 --json").json();
        QVERIFY(result.at("stop_reason") == "time" && result.at("cost") == result.at("x").at(0));
    }

    void itTakesNoOtherBounds() { VERIFY_SAYS(cli("solve bowl.py --bounds 0:1"), "has its own"); }

    void itsRunGoesOnOnlyWithTheScript() {
        const QString run = "solve bowl.py --algorithm de --set population=10 --json --iterations ";
        QCOMPARE(cli(run + "5 --record bowl.hsrun").status, 0);
        VERIFY_SAYS(cli("resume bowl.hsrun --iterations 9"), "needs the script bowl.py");
        QCOMPARE(test::outcome(cli("resume bowl.hsrun --iterations 9 --json --script bowl.py").json()),
                 test::outcome(cli(run + "9").json()));
    }

    void aStudyTakesIt() {
        write("sweep.json",
              R"({"spec": {"instance": "bowl.py", "algorithm": "de", "stop": {"evaluations": 2000}},
              "vary": [{"name": "population", "values": [10, 20]}], "seeds": 2})");
        const test::Reply reply = cli("study sweep.json --script bowl.py --out sweep");
        QVERIFY2(reply.status == 0, qPrintable(reply.errors));
        QVERIFY2(reply.out.contains("bowl.py") && reply.out.contains(" -3 "), qPrintable(reply.out));
    }
};

SUITE(ScriptProblemTest)
#include "problems_test.moc"
