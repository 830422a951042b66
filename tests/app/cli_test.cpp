#include <csignal>

#include "engine/storage/files.hpp"
#include "tests/support/cli_fixture.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class CliTest : public CliFixture {
    Q_OBJECT

private Q_SLOTS:
    void aFunctionReportsItsErrorAndPoint() {
        const Json json = cli("solve shifted-griewank:3 --set population=50 --target -179.9 --json").json();
        QVERIFY(json["spec"]["algorithm"] == "de" && json["reference"] == -180 &&
                json["stop_reason"] == "target");
        const double error =
            FunctionProblem("shifted-griewank:3").score(json["x"].get<std::vector<double>>());
        QVERIFY(error < 0.1 && json["error"] == error && json["cost"] == error - 180 &&
                !json.contains("tour"));
    }

    void aSavedTourStartsAnotherRun() {
        const Json first = cli("solve europe58 --iterations 9 --tour-out first.tour --json").json();
        const Json second =
            cli("solve europe58 --algorithm gvns --start first.tour --iterations 0 --json").json();
        QVERIFY(second["tour"] == first["tour"] && Json(specFromJson(second["spec"]).start) == first["tour"]);
        const Reply other = cli("solve ring20 --start first.tour");
        QCOMPARE(other.status, 2);
        VERIFY_CONTAINS(other.errors, "first.tour:");
    }

    void aFormulaIsSolvedAndItsSpecReadsBack() {
        const Json json =
            cli("solve formula:2 --formula -x[0]*x[1] --bounds -1:2,3:3 --iterations 99 --json").json();
        QVERIFY(json["cost"] == -6 && json["x"] == Json({2, 3}) && json["error"].is_null() &&
                json["reference"].is_null());
        QCOMPARE(specFromJson(json["spec"]).bounds, "-1:2,3:3");
    }

    void aFunctionsMistakesAreBadInput() {
        for (const auto& [arguments, message] :
             {std::pair{"formula:2 --formula x[0]+w --bounds 0:1", "line 1, column 6: 'w' is unknown"},
              {"formula:2 --formula log(x[0]) --bounds -2:-1", "no finite value at any point"},
              {"ring20 --formula x[0]", "go with the instance formula:DIMENSION"},
              {"sphere:2 --objective tsp", "are for routes"},
              {"sphere:2 --tour-out a.tour", "no tour to save"}}) {
            const Reply reply = cli(QString("solve --iterations 2 ") + arguments);
            QCOMPARE(reply.status, 2);
            VERIFY_CONTAINS(reply.errors, message);
        }
    }

    void solvePrintsOneObject() {
        const Reply reply =
            cli("solve --set searches=4 ring20 --set start=greedy --iterations 30 --seed 010 --devices cpu:2 "
                "--json");
        QCOMPARE(reply.status, 0);
        const Json json = reply.json();
        QVERIFY(json["cost"].is_number_integer() && json["cost"] == 6260 && json["reference"] == 6260);
        QVERIFY(json["gap_percent"] == 0 && json["iterations"] == 30 && json["evaluations"] > 0);
        QVERIFY(json["seconds"] > 0 && json["setup_seconds"] > 0 &&
                json["devices"] == Json::array({"cpu:2"}));
        QVERIFY(json["spec"]["parameters"]["searches"] == 4 && json["spec"]["seed"] == 10);
        QVERIFY(isTour(json["tour"].get<Tour>(), 20));
    }

    void solveRepeatsARunFromItsJson() {
        writeFile(pathOf("cities.csv"), "x,y\n0,0\n9,1\n4,7\n8,8\n1,5\n6,3\n2,9\n");
        for (const char* run :
             {"rastrigin:5 --algorithm de --at 2:f=0.7 --start-point 2", "cities.csv --objective mlp-path"}) {
            const Reply first = cli(QString("solve %1 --time 0.05 --seed 4 --json").arg(run));
            writeFile(pathOf("result.json"), first.out.toStdString());
            QCOMPARE(outcome(cli("solve result.json --json").json()), outcome(first.json()));
        }
        const Json changed = cli("solve --seed 1 result.json --iterations 3 --json").json();
        QVERIFY(changed["spec"]["seed"] == 1 && changed["iterations"] == 3 &&
                changed["spec"]["objective"] == "mlp-path");
        const Json other =
            cli("solve result.json --algorithm sa --objective tsp --iterations 2 --json").json();
        QVERIFY(other["spec"]["algorithm"] == "sa" && other["spec"]["seed"] == 4 &&
                other["spec"]["stop"]["time"].is_null());
        QVERIFY(cli("solve result.json --seed 2 --json").json()["stop_reason"] == "time");
        VERIFY_CONTAINS(cli("solve result.json --tour-out result.json").errors, "result.json");
        writeFile(pathOf("cities.csv"), "x,y\n0,0\n9,1\n4,7\n8,8\n1,5\n6,3\n2,8\n");
        VERIFY_CONTAINS(cli("solve result.json").errors, "cities.csv is not the problem that it solved");
    }

    void aSymmetricTourComesWithALowerBound() {
        const QString solve = "solve ring20 --devices cpu:1 --time 0.5";
        const Json json = cli(solve + " --json").json();
        QVERIFY(json["lower_bound"].is_number_integer() && json["lower_bound"] == 6260);
        QVERIFY(json["proven_gap_percent"] == 0);
        VERIFY_CONTAINS(cli(solve).out, "bound      6260, so the route is proven optimal");
        QVERIFY(cli("solve ring20 --objective mlp-tour --iterations 5 --json")
                    .json()
                    .at("lower_bound")
                    .is_null());
    }

    void aSavedTourEvaluatesToItsCost() {
        const QString problem = " --objective mlp-path --rounding none --json";
        const Json solved =
            cli("solve europe58 --algorithm gvns --tour-out \"my best.tour\"" + problem).json();
        QVERIFY(solved["reference"].is_null() && solved["gap_percent"].is_null());
        const Json evaluated = cli("evaluate europe58 \"my best.tour\"" + problem).json();
        QVERIFY(evaluated["cost"] == solved["cost"] && evaluated["tour"] == solved["tour"]);
    }

    void textNamesTheCostAndGap() {
        const Reply reply = cli("solve ring20 --target 6260");
        VERIFY_CONTAINS(reply.out, "equal to the optimum, 6260");
        VERIFY_CONTAINS(reply.out, "target reached");
    }

    void listsAreThereForPeopleAndPrograms() {
        QCOMPARE(cli("list instances --json").json()["instances"].size(), 12U);
        const Json listed = cli("list algorithms --json").json()["algorithms"];
        const Json gvns = *std::find_if(listed.begin(), listed.end(),
                                        [](const Json& one) { return one["name"] == "gvns"; });
        QVERIFY(gvns["parameters"][0]["default"] == 10 && gvns["problems"] == "routes");
        VERIFY_CONTAINS(cli("list devices").out, "cpu:");
        VERIFY_CONTAINS(cli("list algorithms").out, "search=rvnd");
    }

    void badInputExitsWithTwoAndPrintsNoResult() {
        writeFile(folder_.filePath("cut.tsp").toStdString(),
                  "DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n");
        const std::vector<std::pair<QString, QString>> cases{
            {"solve cut.tsp --json", "cut.tsp:4: the cities end"},
            {"solve missing.tsp", "missing.tsp: there is no such file"},
            {"solve ring20 --objective fast", "unknown objective 'fast'"},
            {"solve ring20 --algorithm magic", "unknown algorithm 'magic'"},
            {"solve ring20 --set kick", "KEY=VALUE"},
            {"solve ring20 --set kick=0", "kick must be"},
            {"solve ring20 --time nan", "time limit"},
            {"solve ring20 --seed -1", "--seed takes"},
            {"solve ring20 --devices cuda:99", "cuda:99 is not available"},
            {"solve ring20 --tour-out no/such/folder.tour", "cannot write it"},
            {"solve ring20 --colour", "--colour"},
            {"evaluate ring20 cut.tsp", "cut.tsp:1: DIMENSION is '2'"},
            {"list cats", "unknown list 'cats'"},
            {"", "subcommand"}};
        for (const auto& [arguments, message] : cases) {
            const Reply reply = cli(arguments);
            VERIFY_CONTAINS(reply.errors, message);
            QCOMPARE(reply.status, 2);
            QCOMPARE(reply.out, "");
        }
    }

    void ctrlCReportsTheBestSoFar() {
        QProcess process;
        process.setReadChannel(QProcess::StandardError);
        start(process, "solve uniform1000 --time 600 --devices cpu --tour-out stopped.tour --json");
        for (QByteArray said; !said.contains("best"); said += process.readAllStandardError())
            QVERIFY(process.waitForReadyRead(60'000));
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        const Reply reply = finish(process);
        QCOMPARE(reply.status, 0);
        QVERIFY(reply.json()["stop_reason"] == "user");
        QVERIFY(cli("evaluate uniform1000 stopped.tour --json").json()["cost"] == reply.json()["cost"]);
    }
};

SUITE(CliTest)
#include "cli_test.moc"
